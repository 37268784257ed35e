# TPC-H query 3: the ten unshipped orders with the most revenue.
variables:
  tables: .
  output: q3
steps:
  - name: lines
    template: join
    parameters:
      input: ["${tables}/lineitem", "${tables}/orders", "${tables}/customer"]
      on: [l_orderkey=o_orderkey, o_custkey=c_custkey]
      filter:
        - c_mktsegment = 'BUILDING'
        - o_orderdate < date '1995-03-15'
        - l_shipdate > date '1995-03-15'
  - name: orders
    template: group
    parameters:
      input: {step: lines}
      by: l_orderkey,o_orderdate,o_shippriority
      agg: revenue = sum(l_extendedprice * (1 - l_discount))
  - template: sort
    parameters:
      input: {step: orders}
      key: revenue:desc,o_orderdate
      limit: 10
      select: l_orderkey,revenue,o_orderdate,o_shippriority
      output: ${output}
