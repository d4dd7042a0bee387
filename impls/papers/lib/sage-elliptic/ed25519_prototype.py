"""Ed25519, step by step as in RFC 8032, section 5.1, in affine coordinates."""

import hashlib
from dataclasses import dataclass
from typing import Any

import standard_encodings as encodings
from sage.all import GF
from sigbench_driver import Scheme

p = 2**255 - 19
F = GF(p, proof=False)
d = F(-121665) / 121666
L = 2**252 + 27742317777372353535851937790883648493

Point = tuple[Any, Any]


def add(P: Point, Q: Point) -> Point:
    """On -x² + y² = 1 + dx²y². The formula is complete, so it also doubles."""
    (x1, y1), (x2, y2) = P, Q
    t = d * x1 * x2 * y1 * y2
    return (x1 * y2 + x2 * y1) / (1 + t), (y1 * y2 + x1 * x2) / (1 - t)


def multiply(scalar: int, P: Point) -> Point:
    result = F(0), F(1)
    for bit in f"{scalar:b}":
        result = add(result, result)
        if bit == "1":
            result = add(result, P)
    return result


def encode(P: Point) -> bytes:
    """Section 5.1.2."""
    return (int(P[1]) | (int(P[0]) & 1) << 255).to_bytes(32, "little")


def decode(encoded: bytes) -> Point | None:
    """Section 5.1.3."""
    x_is_odd, y = divmod(int.from_bytes(encoded, "little"), 2**255)
    square = (F(y) ** 2 - 1) / (d * F(y) ** 2 + 1)
    if y >= p or not square.is_square() or (square == 0 and x_is_odd):
        return None
    x = square.sqrt()
    return (x if int(x) & 1 == x_is_odd else -x), F(y)


def base_point() -> Point:
    point = decode(int(F(4) / 5).to_bytes(32, "little"))
    assert point is not None
    return point


B = base_point()


def hash_to_scalar(*parts: bytes) -> int:
    return int.from_bytes(hashlib.sha512(b"".join(parts)).digest(), "little") % L


@dataclass
class SecretKey:
    seed: bytes
    s: int
    prefix: bytes
    A: bytes


def expand(seed: bytes) -> SecretKey:
    """Section 5.1.5."""
    h = hashlib.sha512(seed).digest()
    s = int.from_bytes(h[:32], "little") & (2**254 - 8) | 2**254
    return SecretKey(seed, s, h[32:], encode(multiply(s, B)))


class Ed25519(Scheme):
    name = "ed25519"

    def keygen(self) -> tuple[SecretKey, bytes]:
        secret = expand(self.random_bytes(32))
        return secret, secret.A

    def sign(self, secret: SecretKey, message: bytes) -> bytes:
        """Section 5.1.6."""
        r = hash_to_scalar(secret.prefix, message)
        R = encode(multiply(r, B))
        k = hash_to_scalar(R, secret.A, message)
        return R + ((r + k * secret.s) % L).to_bytes(32, "little")

    def verify(self, public: bytes, message: bytes, signature: bytes) -> bool:
        """Section 5.1.7, by the equation without the cofactor."""
        if len(signature) != 64:
            return False
        A, R, S = decode(public), decode(signature[:32]), int.from_bytes(signature[32:], "little")
        if A is None or R is None or S >= L:
            return False
        k = hash_to_scalar(signature[:32], public, message)
        return multiply(S, B) == add(R, multiply(k, A))

    def load_secret(self, encoded: bytes) -> SecretKey:
        return expand(encodings.decode_ed25519_secret(encoded))

    def load_public(self, encoded: bytes) -> bytes:
        return encodings.decode_ed25519_public(encoded)

    def save_secret(self, secret: SecretKey) -> bytes:
        return encodings.encode_ed25519_secret(secret.seed)

    def save_public(self, public: bytes) -> bytes:
        return encodings.encode_ed25519_public(public)

    def bare_public_size(self, public: bytes) -> int:
        return len(public)
