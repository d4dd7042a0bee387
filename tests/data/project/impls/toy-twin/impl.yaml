# Consistent with itself, but not Ed25519.
name: twin
language: python
module: not_ed25519
uses: [schnorr]

schemes:
  ed25519:
