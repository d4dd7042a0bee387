name: sage
title: SageMath
language: sage
code: reference
module: iot_prototypes
uses: [python-encodings, sage-elliptic]

schemes:
  ecdhe:
  aq:
  aq-fixed:
  echmqv:
  echmqv-fixed:
  ecies:
  signcryption:
  ecdh:
