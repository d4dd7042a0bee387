name: fss
title: C
language: c
code: optimised
follows_openssl_mask: true
uses: [evp, forward-secure]
libraries: [crypto]
bases_from: [openssl]

schemes:
  fss-isum: &tree
    title: Iterated sum
    implementations: [fss, sage]
    label: ISum {periods} over {base}
    colour: "#0072B2"
    # SHA-256 binds its parts together.
    security: 128
    operations:
      keygen: {long_tail: true, timeout: 86400}
      # The driver saves the key after each, off the clock.
      update: {long_tail: true, untimed_step: true, timeout: 86400}
    notes: {verify: includes loading the public keys that the signature holds}
    parameters:
      base: &part {type: case, default: ed25519}
      periods: &periods {default: 256, minimum: 1, maximum: 16777216}

  fss-bmtree:
    <<: *tree
    title: Bellare-Miner tree
    implementations: [fss, sage]
    label: BMTree {periods} over {base}
    colour: "#D55E00"

  fss-mmm:
    <<: *tree
    title: MMM
    implementations: [fss, sage]
    label: MMM {periods} over {base}
    colour: "#009E73"
    parameters:
      base: *part
      periods: {<<: *periods, default: unbounded, choices: [unbounded]}

  fss-sum: &pair
    <<: *tree
    title: Sum
    implementations: [fss, sage]
    label: ({left}) + ({right})
    colour: "#56B4E9"
    parameters: {left: *part, right: *part}

  fss-product:
    <<: *pair
    title: Product
    implementations: [fss, sage]
    label: ({left}) × ({right})
    colour: "#CC79A7"
    parameters:
      left: &factor {type: case, default: "(fss-isum:periods=16)"}
      right: *factor
