name: sage
title: SageMath
language: sage
code: reference
module: lamport_prototype
uses: [python-lamport-keys]

schemes:
  lamport:
