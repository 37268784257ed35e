# The revenue of each region, and the largest sales, from one join.
steps:
  - name: sold
    template: join
    parameters:
      input: ["${here}/sales.csv", "${here}/stores.csv"]
      on: store_id
      filter: region <> 'west'
  - name: regions
    template: group
    parameters: {input: {step: sold}, by: region, agg: revenue = sum(amount)}
  - name: largest
    template: sort
    parameters: {input: {step: sold}, key: "amount:desc", limit: 3, select: "sale_id,amount"}
