name: sage
title: SageMath
language: sage
code: reference
module: fss_prototypes
uses: [python-encodings, sage-elliptic, sage-rsa]
bases_from: [sage-elliptic, sage-rsa]

schemes:
  fss-isum: &slow {keygen_as_peer: false}
  fss-bmtree: *slow
  fss-mmm: *slow
  fss-sum: *slow
  fss-product: *slow
