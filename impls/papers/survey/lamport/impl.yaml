name: c
title: C
language: c
code: optimised
follows_openssl_mask: true
uses: [evp]
libraries: [crypto]

schemes:
  lamport:
    title: Lamport
    implementations: [c, python, sage]
    label: Lamport {hash}
    colour: "#B8860B"
    one_time: true
    post_quantum: true
    cautions: [A key signs once. A copy of it that signs again lets anyone forge.]
    parameters:
      hash:
        default: sha256
        choices: [sha256, sha512]
        labels: {sha256: SHA-256, sha512: SHA-512}
        # A collision in the message's hash is a forgery.
        security: {sha256: 128, sha512: 256}
