title: Baselines
description: >
  The standard signature schemes, by security level, as OpenSSL implements them. Levels are those
  of NIST SP 800-57, and for the post-quantum schemes those of their NIST category. OpenSSL is
  conda-forge's build, which is tuned for P-256: the survey shows P-224, P-384 and P-521 several times
  faster in another build.

experiments:
  level-128:
    title: 128-bit security
    operations: &all [sign, verify, keygen, load_secret, load_public]
    lead: [sign, verify, keygen]
    seconds: {smoke: 4, quick: 28, paper: 100}
    cases:
      - ecdsa:curve=p256
      - ed25519
      - ed25519@libsodium
      - {case: "ecdsa:curve=secp256k1", from: quick}
      - {case: "rsa-pkcs1v15:bits=3072", from: quick}
      - {case: "rsa-pss:bits=3072", from: quick}
      - {case: "dsa:bits=3072", from: quick}
      - ml-dsa:set=44
      - slh-dsa:set=sha2-128f
      - {case: "slh-dsa:set=sha2-128s", from: quick}
      - {case: slh-dsa, vary: {set: [shake-128f, shake-128s]}, from: paper}

  level-192:
    title: 192 to 224-bit security
    operations: *all
    lead: [sign, verify]
    seconds: {smoke: 2, quick: 16, paper: 50}
    cases:
      - ecdsa:curve=p384
      - ed448
      - {case: "ml-dsa:set=65", from: quick}
      - {case: "slh-dsa:set=sha2-192f", from: quick}
      - {case: "slh-dsa:set=sha2-192s", from: paper}
      # Key generation is not timed, because one key of this size takes tens of seconds.
      - {case: "rsa-pss:bits=7680,hash=sha384", operations: [sign, verify, load_secret, load_public], from: paper}

  level-256:
    title: 256-bit security
    from: quick
    operations: *all
    lead: [sign, verify]
    seconds: {quick: 16, paper: 35}
    cases:
      - ecdsa:curve=p521
      - ml-dsa:set=87
      - slh-dsa:set=sha2-256f
      - {case: "slh-dsa:set=sha2-256s", from: paper}

  legacy:
    title: 80 to 112-bit security
    operations: *all
    seconds: {smoke: 3, quick: 20, paper: 60}
    cases:
      - ecdsa:curve=p224
      - rsa-pkcs1v15:bits=2048
      - rsa-pss:bits=2048
      - dsa:bits=2048
      - {case: ecdsa, vary: {curve: [sect233k1, p192, sect163k1]}, from: quick}
      - {case: "rsa-pkcs1v15:bits=1024", from: quick}
      - {case: "dsa:bits=1024", from: quick}

  post-quantum:
    title: Post-quantum rivals
    from: paper
    operations: [sign, verify, keygen]
    seconds: 30
    cases:
      - {case: ml-dsa, vary: {set: [44, 65, 87], impl: [openssl, pqcrypto]}}
      - {case: falcon, vary: {set: [512, 1024]}}

  throughput:
    title: Workers side by side
    from: quick
    method: throughput
    operations: [sign]
    seconds: {quick: 3, paper: 10}
    cases: [ecdsa, ed25519]

  prototypes:
    title: SageMath prototypes
    operations: [sign, verify, keygen]
    seconds: {smoke: 3, quick: 6, paper: 20}
    cases:
      - {case: ecdsa, vary: {impl: [openssl, sage]}}
      - {case: ed25519, vary: {impl: [openssl, sage]}}

figures:
  sign-verify:
    kind: costs
    title: Signing and verifying
    experiments: &levels [level-128, level-192, level-256, legacy]
    operations: [sign, verify]
  against-p256:
    kind: ratios
    title: At 128 bits, against ECDSA P-256
    experiments: [level-128]
    operations: [sign, verify]
  keygen:
    kind: costs
    title: Generating a key pair
    experiments: *levels
    operations: [keygen]
  key-loading:
    kind: costs
    title: Loading a key
    experiments: *levels
    operations: [load_secret, load_public]
  sizes:
    kind: sizes
    title: Signatures and public keys
    experiments: *levels
  tradeoff:
    kind: tradeoff
    title: Time against size, at 128 bits
    experiments: [level-128]
    operations: [sign, verify]
  post-quantum:
    kind: costs
    title: ML-DSA in portable C and with AVX2, and Falcon
    experiments: [post-quantum]
  throughput: {kind: throughput, title: Throughput}
  prototypes:
    kind: costs
    title: What a SageMath prototype costs
    experiments: [prototypes]
    operations: [sign, verify]
