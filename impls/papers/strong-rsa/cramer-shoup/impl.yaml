name: c
title: C
language: c
code: optimised
follows_openssl_mask: true
uses: [evp, bignum]
libraries: [crypto, gmp, m]
flags: [-O3]

schemes:
  cramer-shoup: &whole
    title: Cramer-Shoup
    implementations: [c, sage]
    label: Cramer-Shoup-{bits}, {variant}
    colour: "#1B7F79"
    key_family: cramer-shoup
    key_parameters: [bits, variant]
    operations: &operations
      keygen: {long_tail: true, timeout: 3600}
      sign: {long_tail: true}
      load_secret: {title: Key set-up}
      safe_prime: {title: A safe prime, long_tail: true, timeout: 3600, checked_by: is_safe_prime}
      # The three steps of signing.
      draw_prime: {title: The prime e, long_tail: true, checked_by: is_prime}
      commit: {title: The first exponentiation, checked_by: is_commitment}
      solve: {title: The second exponentiation, checked_by: is_solution}
    parameters: &parameters
      bits: {default: 3072, choices: [1024, 2048, 3072], security: {1024: 80, 2048: 112, 3072: 128}}
      variant:
        default: basic
        choices: [basic, uowhf, trapdoor, certified, method1, method2]
        labels: {uowhf: UOWHF, method1: method 1, method2: method 2}
      mode: {default: hardened, choices: [hardened, plain], own: true}
      # Each has the gains of those before it.
      tuning: {default: tables, choices: [none, inverse, crt, exponent, tables], own: true}
      generator:
        default: fast
        choices: [fast, miller-rabin]
        choices_for: {variant: {certified: [fast], method1: [fast], method2: [fast]}}
        own: true
      sieve: {default: parallel, choices: [parallel, naive, openssl], own: true}
      arithmetic: {default: best, choices: [best, openssl], labels: {openssl: "OpenSSL's"}, own: true}
    security: 63 if bits == 1024 and variant != 'uowhf' else 128
    cautions:
      - when: bits == 1024 and variant != 'uowhf'
        text: At 1024 bits it needs SHA-1 to resist collisions, which SHA-1 does not.
      - when: mode == 'plain'
        text: Plain signing is not checked, so a fault may give the primes away.

  cramer-shoup-online:
    <<: *whole
    title: Cramer-Shoup, on-line part
    implementations: [c, sage]
    label: Cramer-Shoup-{bits}, on-line
    colour: "#66B2AD"
    operations:
      keygen: {long_tail: true, timeout: 3600}
      sign: {untimed_step: true}
      load_secret: {title: Key set-up}
    notes: {sign: leaves out the off-line work of each signature}
    parameters:
      <<: *parameters
      variant: {default: trapdoor, choices: [trapdoor]}
