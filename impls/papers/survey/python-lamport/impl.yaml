name: python
title: Python
language: python
code: reference
environment: python-libraries
module: plain_lamport
uses: [python-lamport-keys]

schemes:
  lamport:
