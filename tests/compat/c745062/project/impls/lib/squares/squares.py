"""The squares modulo a prime that is far too small for real use."""

PRIME, GENERATOR = 2**255 - 19, 4
ELEMENT_SIZE = 32
CHALLENGE_SIZE = 16
