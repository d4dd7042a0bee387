"""Schnorr signatures with short exponents, as an example. Put yours in the three functions."""

import hashlib
import secrets

# A safe prime, and a generator of its squares.
P, G = 2**2048 - 1942289, 4


def challenge(commitment: int, message: bytes) -> bytes:
    return hashlib.sha256(commitment.to_bytes(256) + message).digest()


def keygen() -> tuple[bytes, bytes]:
    """The secret key, and the public key."""
    x = secrets.randbits(256)
    return x.to_bytes(32), pow(G, -x, P).to_bytes(256)


def sign(secret: bytes, message: bytes) -> bytes:
    # So long that the response hides the secret without being reduced.
    nonce = secrets.randbits(639)
    e = challenge(pow(G, nonce, P), message)
    return e + (nonce + int.from_bytes(e) * int.from_bytes(secret)).to_bytes(80)


def verify(public: bytes, message: bytes, signature: bytes) -> bool:
    e, response = signature[:32], int.from_bytes(signature[32:])
    commitment = pow(G, response, P) * pow(int.from_bytes(public), int.from_bytes(e), P) % P
    return len(signature) == 112 and e == challenge(commitment, message)
