# Only the stored bundle has this study. Its samples fill the tables that the others leave empty.
title: Other methods

experiments:
  loads: {method: loads, lines: [4], seconds: 0.3, cases: [summed]}
  processes: {method: processes, operations: [sign], seconds: 0.3, cases: [summed]}
  throughput: {method: throughput, operations: [sign], workers: [1, 2], seconds: 0.3, cases: [summed]}
  lifetimes:
    method: lifetimes
    periods: 4
    seconds: 0.1
    cases: ["ecdsa:curve=p384", "fss-isum:base=(ecdsa:curve=p384),periods=4"]
  spread: {operations: [sign], seconds: 0.3, cases: [summed]}

figures:
  spread: {kind: histogram, title: Signing, experiments: [spread]}
