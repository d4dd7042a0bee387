name: sage
title: SageMath
language: sage
code: reference
module: rsa_prototypes
uses: [python-encodings, sage-rsa]
like: deterministic-rsa

schemes:
  rsa-pkcs1v15:
  rsa-x931:
  rsa-iso9796:
  rsa-encode-simulation:
    title: The proof's Encode, a PKCS#1 signature without the factors of N
    kind: demonstration
    # The message is the hash value that the simulator gives the random oracle.
    verifier: >-
      openssl pkeyutl -verify -pubin -inkey {public_key} -pkeyopt digest:sha512 -in {message}
      -sigfile {signature}
