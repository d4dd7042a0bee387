name: bugs
language: python
environment: python-libraries
module: own
schemes:
  schnorr:
    title: Schnorr
    security: 128
    parameters:
      bug:
        default: none
        choices: [none, truncated, as_number, no_commitment, error_code, byte_seed, cache]
  winternitz:
    title: Winternitz
    security: 64
    one_time: true
    parameters:
      bug: {default: none, choices: [none, checksum]}
