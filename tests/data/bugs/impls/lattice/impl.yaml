name: bugs
language: c
libraries: [sodium]
nist:
  sets:
    none: {}
    too_long: {defines: {BUG: TOO_LONG}}
    signed_shift: {defines: {BUG: SIGNED_SHIFT}}
    no_norm: {defines: {BUG: NO_NORM}}
    division: {defines: {BUG: DIVISION}}
    sign_branch: {defines: {BUG: SIGN_BRANCH}}
schemes:
  lattice: {title: Toy lattice scheme}
