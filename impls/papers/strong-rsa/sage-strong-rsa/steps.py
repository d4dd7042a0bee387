"""The steps of the scheme as operations of their own, each with its checker."""

from typing import Any

from cramer_shoup import CramerShoup, Key, encoded
from prime_generation import lemma2_failure, number
from sage.all import ZZ

Outputs = dict[str, Any]


class WithSteps(CramerShoup):
    name = "cramer-shoup"
    extra_operations = (
        *("safe_prime", "draw_prime", "commit", "solve", "lemma2", "all_prime"),
        *("is_safe_prime", "is_prime", "is_commitment", "is_solution"),
    )

    def safe_prime(self, **_: Any) -> Outputs:
        return {"p": encoded(self.new_safe_prime(), self.size // 2)}

    def is_safe_prime(self, p: bytes, **_: Any) -> Outputs:
        return {"valid": number(p).is_pseudoprime() and (number(p) // 2).is_pseudoprime()}

    def draw_prime(self, secret_key: Key, **_: Any) -> Outputs:
        e, as_signed = self.new_e(secret_key)
        written = encoded(e, self.short + 1)
        return {
            "e": written,
            "as_signed": as_signed,
            "digest": encoded(self.H(written), self.short),
        }

    def is_prime(
        self, public_key: Key, e: bytes, as_signed: bytes, digest: bytes, **_: Any
    ) -> Outputs:
        same = self.read_e(public_key, as_signed)[0] == number(e) and self.H(e) == number(digest)
        return {"valid": same and number(e).is_prime(proof=True)}

    def commit(self, secret_key: Key, message: bytes, **_: Any) -> Outputs:
        opening = self.new_opening(secret_key, message)
        return {
            "opening": opening,
            "u": encoded(self.committed(secret_key, message, opening), self.short),
        }

    def is_commitment(
        self, public_key: Key, message: bytes, opening: bytes, u: bytes, **_: Any
    ) -> Outputs:
        return {"valid": self.committed(public_key, message, opening) == number(u)}

    def greatest_e(self) -> Any:
        return (ZZ(2) ** (self.ell + 1)).previous_prime(proof=False)

    def solve(self, secret_key: Key, message: bytes, **_: Any) -> Outputs:
        return {"y": self.root(secret_key, self.greatest_e(), self.H(message))}

    def is_solution(self, public_key: Key, message: bytes, y: bytes, **_: Any) -> Outputs:
        return {"valid": self.solves(public_key, number(y), self.greatest_e(), self.H(message))}

    def lemma2(self, e: bytes, P: bytes, a: bytes, **_: Any) -> Outputs:
        return {"failed": bytes([lemma2_failure(number(e), number(P), number(a))])}

    def all_prime(self, numbers: bytes) -> Outputs:
        """By Sage's own proofs, which owe nothing to Lemma 2."""
        size = self.short + 1
        listed = (number(numbers[start : start + size]) for start in range(0, len(numbers), size))
        return {"valid": all(e.is_prime(proof=True) for e in listed)}
