"""Section 2.1: RSA without padding or hashing."""

from typing import Any

import standard_encodings as encodings
from sage.all import ZZ, Zmod, gcd
from sigbench_driver import Demonstration

BYTES = 256
E = 65537


class UnpaddedRsa(Demonstration):
    def draw(self, size: int) -> Any:
        return ZZ(int.from_bytes(self.random_bytes(size), "big"))

    def prime(self) -> Any:
        while True:
            p = (self.draw(BYTES // 2) | 3 << (4 * BYTES - 2)).next_probable_prime()
            if gcd(p - 1, E) == 1:
                return p

    def victim(self) -> tuple[Any, Any]:
        """The ring, and a signer who signs anything but the target."""
        p, q = self.prime(), self.prime()
        ring, d = Zmod(p * q), ZZ(E).inverse_mod((p - 1) * (q - 1))

        def sign(M: Any) -> Any:
            self.ask_victim(self.padded(M))
            return M**d

        return ring, sign

    def padded(self, number: Any) -> bytes:
        return int(number).to_bytes(BYTES, "big")

    def outputs(self, ring: Any, M: Any, S: Any) -> dict[str, bytes]:
        public_key = encodings.encode_rsa_public(int(ring.order()), E)
        return self.forgery(public_key, self.padded(M), self.padded(S))


class ProductForgery(UnpaddedRsa):
    name = "rsa-product-forgery"

    def demonstrate(self) -> dict[str, bytes]:
        ring, sign = self.victim()
        M = ring(int.from_bytes(self.target, "big"))
        M1 = ring(self.draw(BYTES))
        M2 = M / M1
        return self.outputs(ring, M1 * M2, sign(M1) * sign(M2))


class BlindingForgery(UnpaddedRsa):
    name = "rsa-blinding-forgery"

    def demonstrate(self) -> dict[str, bytes]:
        ring, sign = self.victim()
        M = ring(int.from_bytes(self.target, "big"))
        X = ring(self.draw(BYTES))
        Sb = sign(X**E * M)
        return self.outputs(ring, M, Sb / X)
