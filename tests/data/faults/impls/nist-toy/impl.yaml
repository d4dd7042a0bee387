# A one-time signature from hashes, on the NIST interface. Each set but the first has one fault.
name: c
language: c
libraries: [sodium]
nist:
  sets:
    sound: {}
    skips-last-part: {defines: {VERIFIED_PARTS: 255}}
    short-length: {defines: {LENGTH_TYPE: unsigned short}}
    spills-signature: {defines: {SPILLS_SIGNATURE: 1}}
    spills-key: {defines: {SPILLS_KEY: 1}}
    spills-message: {defines: {SPILLS_MESSAGE: 1}}
    background-thread: {defines: {BACKGROUND_THREAD: 1}}
    joined-thread: {defines: {JOINED_THREAD: 1}}
schemes:
  nist-toy: {title: NIST toy}
