name: bugs
language: python
environment: python-libraries
module: standard
uses: [python-encodings]
as_peer: false
schemes:
  rsa-pkcs1v15:
    parameters:
      bits: {choices: [1024], default: 1024}
      e: {choices: [65537]}
      hash: {choices: [sha256]}
      bug:
        default: none
        own: true
        choices: [none, garbage, any_padding, strncmp, unreduced, short_modulus]
  ecdsa:
    parameters:
      curve: {choices: [p256, p521]}
      bug:
        default: none
        own: true
        choices: [none, long_form, short_nonce, digest_length, padded_integer, range, public_nonce]
  ed25519:
    parameters:
      bug: {default: none, own: true, choices: [none, top_bits, hash_padding]}
