name: avr
language: avr

schemes:
  toy-exchange:
    title: Diffie-Hellman on one word
    kind: key-exchange
    parameters:
      bits: {default: 31, choices: [24, 31]}
