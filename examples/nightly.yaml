# One night's changes, applied to the current table and to its history.
variables:
  out: nightly
  log: ${here}/nights/1.jsonl

steps:
  - name: current
    template: merge
    parameters:
      input: ["${out}/items", "${log}"]
      key: sku
      order: night
      delete-if: op = 'D'
      absent: keep
      new-columns: add
      output: ${out}/items
      overwrite: true
  - name: history
    template: merge
    parameters:
      input: ["${out}/history", "${log}"]
      key: sku
      order: night
      delete-if: op = 'D'
      absent: keep
      new-columns: add
      history: since,until
      output: ${out}/history
      overwrite: true
