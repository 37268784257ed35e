# Buckets two tables alike, then joins them without a shuffle.
#
#   joist template run examples/bucket-join.yaml --set out=shop
variables:
  sales: ${here}/sales.csv
  stores: ${here}/stores.csv
  out: shop

steps:
  - name: stores
    template: bucket
    parameters:
      input: ${stores}
      key: store_id:int
      buckets: 4
      output: ${out}/stores

  - name: sales
    template: bucket
    parameters:
      input: ${sales}
      key: store_id
      like: ${out}/stores
      output: ${out}/sales

  - name: join
    template: join
    parameters:
      input:
        - ${out}/sales
        - ${out}/stores
      on: store_id:int
      strategy: bucket
      output: ${out}/joined
