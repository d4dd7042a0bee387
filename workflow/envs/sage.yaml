# Runs SageMath prototypes.
channels: [conda-forge]
dependencies:
  - sagelib=10.9
  - asn1crypto
