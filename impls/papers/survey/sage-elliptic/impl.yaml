name: sage
title: SageMath
language: sage
code: reference
module: elliptic_prototypes
uses: [python-encodings, sage-elliptic]

schemes:
  ecdsa:
  ed25519:
