# For benchmarks/precision.py: OpenSSL's signing, made 3% longer.
name: slower
language: c
uses: [evp]
libraries: [crypto]

schemes:
  ecdsa:
  ed25519:
  rsa-pkcs1v15:
