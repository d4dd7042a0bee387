"""ECDSA with its nonces from BPV (Algorithm 2)."""

from typing import Any

import standard_encodings as encodings
from ecdsa_prototype import Ecdsa
from sage.all import ZZ

FORMAT = b"\1"


class BpvEcdsa(Ecdsa):
    """A secret key is its format, the secret scalar, and then each pair's scalar, x and y."""

    name = "bpv-ecdsa"

    def __init__(self, curve: str, n: int, k: int) -> None:
        super().__init__(curve, "sha256")
        self.n, self.k = n, k

    def keygen(self) -> tuple[list[Any], Any]:
        d, Q = super().keygen()
        scalars = [self.random_scalar() for _ in range(self.n)]
        return [d, *(x for p in scalars for x in (p, *self.curve.coordinates(p * self.curve.G)))], Q

    def sign(self, secret: list[Any], message: bytes) -> bytes:
        S: set[int] = set()
        while len(S) < self.k:
            S.add(int(self.random_scalar() % self.n))
        q, pairs = self.curve.n, [secret[1 + 3 * i : 4 + 3 * i] for i in S]
        k = sum(p for p, _, _ in pairs)
        r = self.curve.coordinates(sum(self.curve.point(x, y) for _, x, y in pairs))[0] % q
        s = (self.hash_to_integer(message) + r * secret[0]) / k % q
        return encodings.encode_dsa_signature(int(r), int(s))

    def load_secret(self, encoded: bytes) -> list[Any]:
        size = self.order_size
        if encoded[:1] != FORMAT or len(encoded) != 1 + size * (1 + 3 * self.n):
            raise ValueError("not a BPV-ECDSA private key for this case, or a damaged one")
        return [
            ZZ(int.from_bytes(encoded[i : i + size], "big")) for i in range(1, len(encoded), size)
        ]

    def save_secret(self, secret: list[Any]) -> bytes:
        return FORMAT + b"".join(int(one).to_bytes(self.order_size, "big") for one in secret)
