name: bugs
language: c
libraries: [sodium]
nist:
  sets:
    none: {}
    underflow: {defines: {BUG: UNDERFLOW}}
    overlap: {defines: {BUG: OVERLAP}}
    leak: {defines: {BUG: LEAK}}
    unset_flag: {defines: {BUG: UNSET_FLAG}}
    spare_bits: {defines: {BUG: SPARE_BITS}}
schemes:
  schnorr-c: {title: Schnorr in C}
