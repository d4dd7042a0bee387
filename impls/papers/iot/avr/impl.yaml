name: avr
title: AVR
language: avr
code: optimised
uses: [p192, iot]
like: portable
twin: portable

schemes:
  ecdhe: &both {keys_from: portable, compiled: [identity, precompute]}
  aq: {keys_from: portable, compiled: [precompute]}
  aq-fixed: {keys_from: portable}
  echmqv: *both
  echmqv-fixed: *both
  ecies: *both
  signcryption: *both
  ecdh: &primitive
    compiled: [precompute]
    parameters: {precompute: {default: table, choices: [none, table], own: true}}
  ecdsa: *primitive
  bpv-ecdsa: {keys_from: portable}
