name: deterministic-rsa
title: own C
language: c
code: optimised
follows_openssl_mask: true
uses: [evp, bignum, rsa]
libraries: [crypto]

schemes:
  rsa-pkcs1v15: &shared
    key_format: der
    key_family: rsa
    key_parameters: [bits, primes, e]
    operations:
      keygen: {long_tail: true, timeout: 3600}
    parameters: &parameters
      bits:
        default: 3072
        minimum: 512
        maximum: 16384
        step: 1
        security: {512: 56, 1024: 80, 2048: 112, 3072: 128, 7680: 192, 15360: 256}
      primes: {default: 2, minimum: 2, maximum: 16, items: {minimum: 64, maximum: 16320}}
      e: {default: 65537, choices: [quarter, full], minimum: 3, maximum: 9223372036854775807, step: 2}
      hash:
        default: sha256
        choices:
          [ripemd160, sha1, sha224, sha256, sha384, sha512,
           mgf1-sha256, mgf1-sha512, shake128, shake256]
        labels:
          {ripemd160: RIPEMD-160, sha1: SHA-1, sha224: SHA-224, sha256: SHA-256, sha384: SHA-384,
           sha512: SHA-512, mgf1-sha256: MGF1 SHA-256, mgf1-sha512: MGF1 SHA-512,
           shake128: SHAKE-128, shake256: SHAKE-256}
        security:
          {ripemd160: 80, sha1: 63, sha224: 112, sha256: 128, sha384: 192, sha512: 256,
           mgf1-sha256: 128, mgf1-sha512: 256, shake128: 128, shake256: 256}
      hash_bits:
        default: half
        default_for:
          hash: {ripemd160: 160, sha1: 160, sha224: 224, sha256: 256, sha384: 384, sha512: 512}
        choices: [half]
        choices_for:
          hash:
            {ripemd160: [160], sha1: [160], sha224: [224], sha256: [256], sha384: [384], sha512: [512]}
        minimum: 32
        maximum: 16368
        step: 8
        security: {32: 16, 64: 32, 128: 64, 160: 80, 224: 112, 256: 128, 384: 192, 512: 256}
      mode: {default: hardened, choices: [hardened, crt, plain], own: true}
      arithmetic: {default: best, choices: [best, openssl], labels: {openssl: "OpenSSL's"}, own: true}
    derived:
      <<: &derived
        hash_length: (bits + 15) // 16 * 8 if hash_bits == 'half' else hash_bits
        long_hash: hash[:4] in ('mgf1', 'shak')
        sizes: >-
          primes if is_list(primes)
          else [bits // 4, (bits + 1) // 4, bits - bits // 4 - (bits + 1) // 4] if primes == 3
          else [(bits + i) // primes for i in range(primes)]
        smallest: min(sizes)
        # Table 4.4. The third prime of the proof is as long as the other two together.
        provable: >-
          2 * hash_length >= bits and smallest >= bits // (2 * len(sizes) - 2)
          and (len(sizes) == 2 or len(sizes) == 3 and max(sizes) >= bits // 2)
        lossy: e == 'quarter' or e != 'full' and e > 3 and is_prime(e)
        also: "', with 2v3PA' if len(sizes) == 2 else ''"
      # DigestInfo. Three of its lengths take more bytes when the hash is long.
      algorithm_bytes: >-
        {'mgf1': 28, 'shak': 16 + (hash_length >= 128), 'sha1': 11, 'ripe': 11}.get(hash[:4], 15)
      octet_bytes: hash_length // 8 + 2 + (hash_length >= 1024) + (hash_length >= 2048)
      inner_bytes: algorithm_bytes + octet_bytes
      fits: inner_bytes + 2 + (inner_bytes >= 128) + (inner_bytes >= 256) + 11 <= (bits + 7) // 8
    requires:
      - that: sum(sizes) == bits and 2 <= len(sizes) <= 16
        or_else: primes must list 2 to 16 sizes that add up to bits={bits}
      - that: smallest >= 64
        or_else: "{primes} primes leave each under 64 bits"
      - that: fits
        or_else: a hash of {hash_length} bits is too long for a modulus of {bits} bits
    proofs:
      - when: provable and lossy
        text: Theorem 2 (φ-hiding{also}; tight), and Theorem 1
      - when: provable
        text: Theorem 1 (RSA{also}; its loss is the number of signatures)
      - when: 2 * hash_length < bits
        text: "none: the hash is shorter than half the modulus"
      - text: "none: the primes are neither (½, ½) nor (¼, ¼, ½)"
    cautions:
      - &small-prime
        when: smallest <= 300
        mark: weak
        text: A prime of {smallest} bits is within reach of the elliptic-curve method.
      - &own-identifier
        when: long_hash
        text: "Not interoperable: no standard names {hash} for this signature."
      - &plain
        when: mode == 'plain'
        text: Plain signing is not blinded, not checked, and not constant in time.
      - &crt
        when: mode == 'crt'
        text: With mode=crt, signing is neither blinded nor checked.

  rsa-x931:
    <<: *shared
    title: RSA X9.31
    implementations: [deterministic-rsa, sage]
    label: RSA-{bits} X9.31
    colour: "#C2571A"
    derived: {<<: *derived, fits: hash_length + 24 <= bits}

  rsa-iso9796:
    <<: *shared
    title: RSA ISO 9796-2, scheme 1
    implementations: [deterministic-rsa, sage]
    label: RSA-{bits} ISO 9796-2
    colour: "#6B4C9A"
    message_recovery: true
    parameters:
      <<: *parameters
      trailer: {default: implicit, choices: [implicit, explicit]}
    derived: {<<: *derived, fits: hash_length + (16 if trailer == 'implicit' else 24) <= bits}
    cautions:
      - *small-prime
      - *own-identifier
      - *plain
      - *crt
      - ISO 9796-2 scheme 1 has known forgeries outside the message formats of EMV.
