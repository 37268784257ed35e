# Publishes sales with their stores, but only if no store repeats and every sale has one.
variables:
  out: checked.csv
  sales: ${here}/sales.csv
  stores: ${here}/stores.csv

steps:
  - name: repeated
    template: group
    parameters:
      input: ${stores}
      by: store_id
      agg: count
      having: count > 1
      max-rows: 0
  - name: unmatched
    template: join
    parameters:
      input: ["${sales}", "${stores}"]
      on: store_id
      type: anti
      max-rows: 0
  - name: publish
    template: join
    parameters:
      input: ["${sales}", "${stores}"]
      on: store_id
      check: amount >= 0
      output: ${out}
