"""Salted Schnorr in a small group. `copy` says which bytes also appear where.

The secret key is the domain parameter, the exponent, a seed that only feeds the nonce, and perhaps
the public key. Every signature has the domain parameter too.
"""

import hashlib
import random

P, G = 2**255 - 19, 2
DOMAIN = hashlib.sha256(b"domain").digest()
EXPONENT, SEED = slice(32, 64), slice(64, 96)


def challenge(commitment, salt, message):
    return hashlib.sha256(commitment.to_bytes(32) + salt + message).digest()


def keygen(copy):
    x, seed = random.randbytes(32), random.randbytes(32)
    public = pow(G, -int.from_bytes(x), P).to_bytes(32) + DOMAIN
    if copy == "secret_into_public":
        public += x
    if copy == "half_into_public":
        public += x[:16]
    return DOMAIN + x + seed + (public if copy == "public_into_secret" else b""), public


def sign(secret, message, copy):
    salts = {"into_salt": secret[SEED][4:16], "reversed_into_salt": secret[SEED][:12][::-1]}
    salt = salts.get(copy, random.randbytes(12))
    nonce = int.from_bytes(hashlib.shake_256(secret[SEED] + salt + message).digest(79))
    e = challenge(pow(G, nonce, P), salt, message)
    response = nonce + int.from_bytes(e) * int.from_bytes(secret[EXPONENT])
    return DOMAIN + salt + e + response.to_bytes(80)


def verify(public, message, signature):
    domain, salt, e, response = signature[:32], signature[32:44], signature[44:76], signature[76:]
    y = int.from_bytes(public[:32])
    commitment = pow(G, int.from_bytes(response), P) * pow(y, int.from_bytes(e), P) % P
    return domain == DOMAIN and len(response) == 80 and e == challenge(commitment, salt, message)
