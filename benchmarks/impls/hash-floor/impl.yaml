# For benchmarks/lamport_floor.py: Lamport's hashes and random bytes, and nothing else.
name: floor
language: c
libraries: [crypto]

schemes:
  hash-floor:
    title: Hashes alone
    parameters:
      hash: {default: sha256, choices: [sha256, sha512]}
      route: {default: block, choices: [block, low-level, evp]}
