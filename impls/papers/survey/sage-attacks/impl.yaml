name: sage
title: SageMath
language: sage
code: reference
module: textbook_failures
uses: [python-encodings, sage-elliptic]

schemes:
  rsa-product-forgery:
    title: Unpadded RSA, a product of two signatures
    kind: demonstration
    verifier: &unpadded-rsa >-
      openssl pkeyutl -verifyrecover -pubin -inkey {public_key} -in {signature}
      -pkeyopt rsa_padding_mode:none | cmp - {message}
  rsa-blinding-forgery:
    title: Unpadded RSA, a blinded message
    kind: demonstration
    verifier: *unpadded-rsa
  ecdsa-nonce-reuse:
    title: ECDSA, a nonce that is used twice
    kind: demonstration
    verifier: openssl dgst -sha256 -verify {public_key} -signature {signature} {message}
  ed25519-fault:
    title: Ed25519, a fault in one byte
    kind: demonstration
    verifier: >-
      openssl pkeyutl -verify -rawin -pubin -inkey {public_key} -in {message} -sigfile {signature}
