# What C drivers link against.
channels: [conda-forge]
dependencies:
  - openssl=3.5
  - libsodium
  - gmp
  - jansson
