name: sage
language: sage
module: p192_oracle
uses: [python-encodings, sage-elliptic]
schemes:
  p192-arithmetic:
