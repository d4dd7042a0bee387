name: python
language: python
module: short_schnorr
uses: [squares]

schemes:
  short-schnorr:
    title: Schnorr with short exponents
    cautions: [{text: Its group is a toy., mark: weak}]
    parameters:
      hash: {default: sha256, choices: [sha256, sha512]}
