name: mine
language: c
uses: [evp, bignum]
libraries: [crypto]

schemes:
  summed: {title: Ed25519 with a checksum, security: 128}
