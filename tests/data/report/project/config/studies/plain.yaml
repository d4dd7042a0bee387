title: Without figures
experiments:
  curves: {title: Curves, operations: [sign], seconds: 1, cases: [ed25519, ed448]}
  messages: {title: Messages, operations: [sign], message_bytes: [32, 4096], seconds: 1, cases: [ed25519]}
  loads: {title: Loads, method: loads, lines: [10, 30], lead: true, seconds: 1, cases: [ed25519, ed448]}
  processes: {title: Processes, method: processes, operations: [sign], seconds: 1, cases: [ed25519]}
  workers: {title: Workers, method: throughput, operations: [sign], workers: [1, 2], seconds: 1, cases: [ed25519]}
