# TPC-H query 5: a year's revenue of each Asian nation from its own suppliers and customers.
variables:
  tables: .
  output: q5
steps:
  - name: lines
    template: join
    parameters:
      input:
        - ${tables}/lineitem
        - ${tables}/orders
        - ${tables}/customer
        - ${tables}/supplier
        - ${tables}/nation
        - ${tables}/region
      on:
        - l_orderkey=o_orderkey
        - o_custkey=c_custkey
        - l_suppkey=s_suppkey,c_nationkey=s_nationkey
        - c_nationkey=n_nationkey
        - n_regionkey=r_regionkey
      filter:
        - r_name = 'ASIA'
        - o_orderdate >= date '1994-01-01'
        - o_orderdate < date '1995-01-01'
  - name: nations
    template: group
    parameters:
      input: {step: lines}
      by: n_name
      agg: revenue = sum(l_extendedprice * (1 - l_discount))
  - template: sort
    parameters:
      input: {step: nations}
      key: revenue:desc
      output: ${output}
