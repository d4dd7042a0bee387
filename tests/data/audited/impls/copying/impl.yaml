name: python
language: python
module: copying
schemes:
  copying:
    title: Schnorr that copies bytes
    security: 64
    parameters:
      copy:
        default: nothing
        choices: [nothing, public_into_secret, secret_into_public, half_into_public, into_salt,
                  reversed_into_salt]
  copying-on-purpose:
    title: Schnorr that copies bytes on purpose
    security: 64
    waive: {secret_in_public: the salt is meant to be public}
    parameters:
      copy: {default: into_salt, choices: [into_salt]}
