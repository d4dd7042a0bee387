title: Our firmware

experiments:
  chip:
    method: simulated
    operations: [keygen, derive]
    cases: [{case: toy-exchange, vary: {bits: [31, 24]}}]

energy:
  node: {title: Our node}

figures:
  cycles:
    kind: table
    title: Cycles
    columns: {Deriving: {op: derive, metric: cycles}}
