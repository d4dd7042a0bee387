name: sage
title: SageMath
language: sage
code: reference
module: fast_signing_prototypes
uses: [python-encodings, sage-elliptic, sage-rsa]

schemes:
  condensed-rsa:
  pqntrusign:
  faas-rsa: &slow {keygen_as_peer: false}
  faas-ntru: *slow
  scra-rsa: *slow
  scra-ntru: *slow
  bpv-ecdsa:
    keygen_as_peer: false
    parameters:
      curve: {choices: [p192, p256], labels: {p192: P-192, p256: P-256}, security: {p192: 96, p256: 128}}

  scra-ntru-recovery: &recovery
    title: Recovering the table of SCRA-NTRU
    label: SCRA-NTRU's table, (b, L) = ({b}, {L})
    kind: demonstration
    colour: "#4682B4"
    victim: scra-ntru:b={b},L={L}
    parameters: &fields
      b: {default: 8, minimum: 1, maximum: 8}
      L: {default: 32, minimum: 2, maximum: 32}
    derived: {unknowns: 2**b * L, rank: unknowns - L + 1}
    seen: "[unknowns // 2, rank - L, rank - 1, unknowns, unknowns + 2 * L + 8 * 2**b]"

  scra-rsa-forgery:
    <<: *recovery
    title: The same equations modulo e, against SCRA-RSA
    label: SCRA-RSA, (b, L) = ({b}, {L})
    colour: "#B03060"
    victim: scra-rsa:b={b},L={L},bits=1024

  faas-ntru-recovery:
    title: The same method against FAAS-NTRU
    label: FAAS-NTRU's tables
    kind: demonstration
    colour: "#7B3FA0"
    victim: faas-ntru
    derived: {unknowns: "512"}
    seen: "[256, 480, 500, 512, 530]"

  faas-ntru-keyless:
    title: A signature of FAAS-NTRU from its public key alone
    kind: demonstration
    victim: faas-ntru
    seen: "[0]"
