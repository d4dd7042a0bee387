"""What DSA and ECDSA share: a signature is a pair (r, s) of numbers from 1 to n - 1."""

import hashlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from . import der
from .standard import (
    Boundary,
    Signed,
    Validity,
    at_block_ends,
    costly_valid,
    replacing,
    with_zero_hash,
)


@dataclass(frozen=True)
class PairScheme:
    """Signs in a group of order n. A subclass supplies the group."""

    n: int
    hash_name: str
    # False if r and s are written side by side, each in as many bytes as n has.
    is_der: bool

    def public_key(self, secret: int) -> bytes:
        raise NotImplementedError

    def is_secret_of(self, secret: int, public: bytes) -> bool:
        return 0 < secret < self.n and self.public_key(secret) == public

    def r_of(self, nonce: int) -> int:
        raise NotImplementedError

    @property
    def secret(self) -> int:
        """The secret key of most cases."""
        raise NotImplementedError

    @property
    def nonce(self) -> int:
        raise NotImplementedError

    @property
    def scalar_bytes(self) -> int:
        return (self.n.bit_length() + 7) // 8

    def digest(self, message: bytes) -> int:
        """Return the leftmost bits of the message's hash, as many as n has."""
        digest = hashlib.new(self.hash_name, message).digest()
        return int.from_bytes(digest) >> max(0, 8 * len(digest) - self.n.bit_length())

    def can_encode(self, r: int, s: int) -> bool:
        return self.is_der or 0 <= min(r, s) <= max(r, s) < 256**self.scalar_bytes

    def encode(self, r: int, s: int) -> bytes:
        if self.is_der:
            return der.pair(r, s)
        return r.to_bytes(self.scalar_bytes) + s.to_bytes(self.scalar_bytes)

    def decode(self, signature: bytes) -> tuple[int, int] | None:
        """Return (r, s), or None if the encoding is wrong or a number is out of range."""
        size = self.scalar_bytes
        if self.is_der:
            pair = der.read_pair(signature)
        elif len(signature) == 2 * size:
            pair = int.from_bytes(signature[:size]), int.from_bytes(signature[size:])
        else:
            return None
        return pair if pair and min(pair) > 0 and max(pair) < self.n else None

    def s_of(self, message: bytes, r: int, secret: int) -> int:
        return (self.digest(message) + r * secret) * pow(self.nonce, -1, self.n) % self.n

    def control(self, message: bytes) -> Signed:
        """Sign a message for which s is low, so that a verifier which demands that accepts it."""
        return self._first_with_low_s(message + count.to_bytes(2) for count in itertools.count())

    def _first_with_low_s(self, messages: Iterator[bytes]) -> Signed:
        r = self.r_of(self.nonce)
        for message in messages:
            if 2 * (s := self.s_of(message, r, self.secret)) < self.n:
                break
        return Signed(self.public_key(self.secret), message, self.encode(r, s))

    def hashing_cases(self, message: bytes) -> list[Boundary]:
        """Make valid signatures of messages that careless code hashes or truncates wrongly."""
        # `control` adds two bytes.
        ends = at_block_ends(message, hashlib.new(self.hash_name).block_size, 2)
        zero = self._first_with_low_s(with_zero_hash(message, self.hash_name))
        cases = {name: self.control(longer) for name, longer in ends.items()}
        return costly_valid(cases | {"a hash with a leading zero": zero})

    def near_misses(self, message: bytes) -> list[Boundary]:
        """Make signatures whose r differs in one bit from the value that the verifier computes."""
        r, public = self.r_of(self.nonce), self.public_key(self.secret)
        wrong = {"lowest": r ^ 1, "highest": r ^ 1 << (r.bit_length() - 1)}
        return [
            Boundary(
                f"r wrong in its {bit} bit only",
                Signed(public, message, self.encode(near, self.s_of(message, near, self.secret))),
                Validity.INVALID,
                is_costly=True,
            )
            for bit, near in wrong.items()
        ]

    def with_chosen_s(self, message: bytes, s: int) -> Signed:
        """Make a valid signature with this s, by solving the signing equation for the key."""
        r = self.r_of(self.nonce)
        secret = (s * self.nonce - self.digest(message)) * pow(r, -1, self.n) % self.n
        return Signed(self.public_key(secret), message, self.encode(r, s))

    def cases_of(
        self, valid: Signed, validity: Validity, pairs: dict[str, tuple[int, int]]
    ) -> list[Boundary]:
        """Make a case of each named pair that the encoding can hold."""
        encoded = {name: self.encode(*p) for name, p in pairs.items() if self.can_encode(*p)}
        return replacing(valid, validity, encoded)

    def derived_cases(self, valid: Signed) -> list[Boundary]:
        n, (r, s) = self.n, self.decode(valid.signature) or (0, 0)
        out_of_range = {
            "r = 0 and s = 0": (0, 0),
            "r = 0": (0, s),
            "s = 0": (r, 0),
            "r = 1 and s = 0": (1, 0),
            "r = 0 and s = 1": (0, 1),
            "r = n and s = n": (n, n),
            "r = 0 and s = n": (0, n),
            "r = n and s = 0": (n, 0),
            "r = 1 and s = n": (1, n),
            "r = n": (n, s),
            "s = n": (r, n),
        }
        wrap = 256**self.scalar_bytes
        congruent = {
            "r + n": (r + n, s),
            "s + n": (r, s + n),
            "r - n": (r - n, s),
            "s - n": (r, s - n),
            "-s": (r, -s),
            "r with a byte too many": (r + wrap, s),
            "s with a byte too many": (r, s + wrap),
        }
        cases = self.cases_of(valid, Validity.INVALID, out_of_range)
        cases += self.cases_of(valid, Validity.SECOND_ENCODING, congruent)
        if self.is_der:
            cases += replacing(valid, Validity.INVALID, der.broken_pairs(r))
            return cases + replacing(valid, Validity.SECOND_ENCODING, der.loose_pairs(r, s))
        longer = replace(valid, signature=valid.signature + bytes(1))
        return [*cases, Boundary("a byte after s", longer, Validity.SECOND_ENCODING)]
