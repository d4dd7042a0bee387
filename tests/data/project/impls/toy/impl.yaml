# Small schemes for the tests: honest ones of every kind, and one that cheats in many ways.
name: toy
language: python
module: toy_schemes
uses: [schnorr]
bases_from: [openssl]

schemes:
  toy:
    title: Toy
    parameters:
      fault:
        default: none
        choices:
          [none, accept-all, reject-all, constant-signature, constant-key, ignore-message,
           ignore-key, raise-on-malformed, skip-timed-sign, skip-timed-verify, skip-some-timed,
           skip-measured-verify, skip-timed-keygen, remember,
           sign-ahead, constant-time, shrunk-time, grown-time,
           crash, hang, flood, crash-when-timed, crash-in-later-launch, slow]
  toy-once:
    title: Toy, one time
    one_time: true
    parameters:
      forgets: {default: 0, choices: [0, 1]}
  toy-evolving:
    title: Toy, with periods
    operations:
      update: {untimed_step: true}
  toy-recovering:
    title: Toy, with message recovery
  toy-dh:
    title: Toy key exchange
    kind: key-exchange
    parameters:
      constant: {default: 0, choices: [0, 1]}
  toy-encryption:
    title: Toy encryption
    kind: encryption
    parameters:
      authenticated: {default: 1, choices: [0, 1]}
  toy-nested:
    title: Toy construction
    label: Over {base}
    parameters:
      base: {type: case, default: ed25519}
      primes: {default: 2, minimum: 2, maximum: 5, items: {minimum: 256, maximum: 4096}}
