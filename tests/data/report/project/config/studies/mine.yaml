title: With figures
description: A study that declares its figures.
experiments:
  sizes:
    title: RSA by size
    operations: [sign, verify]
    lead: [sign]
    seconds: 1
    compare_within: [bits]
    imported: others.csv
    cases:
      - {case: "rsa-pkcs1v15:bits=1024", alias: Old, published: {sign: 3.24 s}}
      - rsa-pss:bits=1024
      - rsa-pkcs1v15:bits=2048
      - rsa-pss:bits=2048
  lives:
    title: Lifetimes
    method: lifetimes
    periods: 4
    seconds: 1
    cases: [ed25519, "fss-isum:periods=4"]
  chip:
    title: On a chip
    method: simulated
    cases: [aq@avr, "aq:precompute=bpv@avr"]
energy:
  node: {title: A sensor node}
claims:
  longer-keys:
    text: Longer keys sign more slowly
    source: Section 2
    published: 8
    at_least: 1.5
    experiment: sizes
    numerator: [{case: "rsa-pss:bits=2048", op: sign}]
    denominator: [{case: "rsa-pss:bits=1024", op: sign}]
macros:
  Size: {case: "rsa-pss:bits=2048", quantity: signature, experiment: sizes}
figures:
  times: {kind: costs, title: Times, experiments: [sizes]}
  own: {kind: custom, title: Own, script: figures/own.R, experiments: [sizes]}
  by-bits: {kind: by-parameter, title: By size, experiments: [sizes], across: bits, label: "{scheme}"}
  spread: {kind: histogram, title: Spread, experiments: [sizes], operations: [verify], where: bits == 2048}
  beside:
    kind: table
    title: Beside the paper
    experiments: [sizes]
    panel: "{bits} bits"
    columns: {Ours: {op: sign}, Theirs: {published: sign}}
  cheapest: {kind: map, title: The cheapest, metric: M3*}
  joules: {kind: energy, title: Energy, model: node}
  gains:
    kind: gains
    title: Gains
    experiments: [chip]
    measure: {party: initiator, session: first}
    rows: {BPV: {First session: [aq@avr, "aq:precompute=bpv@avr"]}}
