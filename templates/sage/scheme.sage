# Schnorr signatures on secp256k1, as an example. Replace the three functions with yours.
import hashlib

E = EllipticCurve(GF(2^256 - 2^32 - 977), [0, 7])
q = 2^256 - 432420386565659656852420866394968145599
G = E.lift_x(1)


def challenge(R, message):
    return ZZ(hashlib.sha256(repr(R).encode() + message).hexdigest(), 16) % q


def keygen():
    """The secret key, and the public key."""
    x = ZZ.random_element(1, q)
    return x, x * G


def sign(secret, message):
    k = ZZ.random_element(1, q)
    e = challenge(k * G, message)
    return e, (k + e * secret) % q


def verify(public, message, signature):
    e, s = signature
    # Without the range, anyone could add q to s.
    return 0 <= s < q and e == challenge(s * G - e * public, message)
