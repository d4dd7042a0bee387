name: sage
title: SageMath
language: sage
code: reference
module: strong_rsa_prototypes
uses: [python-encodings, sage-elliptic, sage-rsa]

schemes:
  cramer-shoup: &slow {keygen_as_peer: false}
  cramer-shoup-online: *slow
  flexible-rsa-reduction:
    title: Section 4's self-reduction, a root of a chosen number from roots of random ones
    kind: demonstration
    verifier: openssl dgst -sha256 -keyform DER -verify {public_key} -signature {signature} {message}
