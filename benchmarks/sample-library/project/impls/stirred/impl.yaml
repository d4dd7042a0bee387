name: stirred
language: c
uses: [evp]
libraries: [crypto]
source: ../../../library
build: make libstir.a
includes: [include]
link: [libstir.a]

schemes:
  stirred: {title: Ed25519 after a long stir}
