"""Lamport, in the notation of section 5.2 of Lin, Tan, Pan and Xie."""

from typing import Any

from lamport_keys import LamportKeys, Pairs
from sage.all import ZZ
from sage.version import version


class Lamport(LamportKeys):
    def f(self, x: bytes) -> bytes:
        return bytes(self.hash(x).digest())

    def hashsum(self, message: bytes) -> Any:
        """m_1 ... m_k, the most significant first."""
        return ZZ(self.f(message).hex(), 16).digits(2, padto=self.bits)[::-1]

    def keygen(self) -> tuple[Pairs, Pairs]:
        k = self.bits
        Priv = [(self.random_bytes(self.size), self.random_bytes(self.size)) for _ in range(k)]
        Pub = [(self.f(Priv[i][0]), self.f(Priv[i][1])) for i in range(k)]
        return Priv, Pub

    def sign(self, secret: Pairs, message: bytes) -> bytes:
        Priv, m = secret, self.hashsum(message)
        s = [Priv[i][m[i]] for i in range(self.bits)]
        Priv.clear()
        return b"".join(s)

    def verify(self, public: Pairs, message: bytes, signature: bytes) -> bool:
        Pub, m, s, k = public, self.hashsum(message), self.split(signature), self.bits
        return len(signature) == k * self.size and all(
            self.f(s[i]) == Pub[i][m[i]] for i in range(k)
        )


SCHEMES = [Lamport]
LIBRARY = f"SageMath {version}"
