"""Section 4: whoever finds roots of some random squares finds a root of any number."""

import hashlib
from typing import Any

import standard_encodings as encodings
from prime_generation import number, safe_prime
from rsa_keys import RsaKeys
from rsa_schemes import pkcs1_padding
from sage.all import ZZ, gcd, xgcd
from sigbench_driver import Demonstration

BITS = 1024
# The solver answers one question in so many.
RARITY = 16


def lemma_1(x: Any, y: Any, a: Any, b: Any, n: Any) -> Any:
    """From x^a = y^b, an a-th root of y."""
    _, b_inverse, minus_k = xgcd(b, a)
    return x.powermod(b_inverse, n) * y.powermod(minus_k, n) % n


class SelfReduction(Demonstration, RsaKeys):
    name = "flexible-rsa-reduction"

    def demonstrate(self) -> dict[str, bytes]:
        p, q = (safe_prime(BITS // 2, ZZ(2) ** -80, self.draw) for _ in range(2))
        n = p * q

        def solver(square: Any) -> tuple[Any, Any] | None:
            """It alone has the primes, and it picks its own exponent."""
            self.counts["questions"] += 1
            r = (square % 2**20 + 3).next_prime()
            return (
                None
                if square % RARITY
                else (r, square.powermod(r.inverse_mod((p // 2) * (q // 2)), n))
            )

        # The chosen number is a block of PKCS#1, so that any verifier can judge its root.
        block = ZZ(pkcs1_padding("sha256", 256, BITS), 2) * 2**256 + number(
            hashlib.sha256(self.target).digest()
        )
        z = block**2 % n
        while True:
            k = self.draw(1, n**2)
            if (answer := solver(z.powermod(k, n))) and (d := gcd(answer[0], k)) != answer[0]:
                break
        r, root = answer[0] // d, answer[1]
        root_of_block = lemma_1(lemma_1(root, z, r, k // d, n), block, r, 2, n)
        public = encodings.encode_rsa_public(int(n), int(r))
        return self.forgery(public, self.target, int(root_of_block).to_bytes(BITS // 8, "big"))
