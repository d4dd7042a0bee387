# The Python libraries that the survey compares. ed25519 does not build on a later Python.
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - setuptools
  - gmp
  - libsodium
  - pip: [asn1crypto, cryptography, ecdsa, ed25519, fastecdsa, libnacl, pynacl]
