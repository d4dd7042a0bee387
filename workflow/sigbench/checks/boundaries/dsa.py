"""DSA, as verified in FIPS 186-4, section 4.7. Its subgroup's order q is called n here.

The keys are read and written here, because cryptography is withdrawing its support for DSA.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from . import der
from .pairs import PairScheme
from .standard import Boundary, Parameters, Signed, Validity, hash_names, hash_title

_IDENTIFIER = bytes.fromhex("2a8648ce380401")


@dataclass(frozen=True)
class Dsa(PairScheme):
    """DSA with the domain parameters of the implementation's own key."""

    p: int
    g: int

    @property
    def title(self) -> str:
        return f"DSA-{self.p.bit_length()} with {hash_title(self.hash_name)}"

    @property
    def secret(self) -> int:
        """A small number, like the nonce, because Python is slow at large powers."""
        return 101

    @property
    def nonce(self) -> int:
        return 103

    def public_key(self, secret: int) -> bytes:
        domain = der.element(der.SEQUENCE, *map(der.integer, (self.p, self.n, self.g)))
        key = der.integer(pow(self.g, secret, self.p))
        return der.key_header(der.element(der.IDENTIFIER, _IDENTIFIER) + domain, len(key)) + key

    def r_of(self, nonce: int) -> int:
        return pow(self.g, nonce, self.p) % self.n

    def is_well_formed(self, signed: Signed) -> bool:
        return self.decode(signed.signature) is not None

    def verifies(self, signed: Signed) -> bool:
        numbers, pair = _read_key(signed.public), self.decode(signed.signature)
        if numbers is None or pair is None:
            return False
        (r, s), y, p, n = pair, numbers[-1], self.p, self.n
        w = pow(s, n - 2, n)
        u1, u2 = self.digest(signed.message) * w % n, r * w % n
        return pow(self.g, u1, p) * pow(y, u2, p) % p % n == r

    def chosen_key_cases(self, message: bytes) -> list[Boundary]:
        return [
            *self.near_misses(message),
            *self.hashing_cases(message),
            Boundary("s = 1", self.with_chosen_s(message, 1), Validity.VALID, is_costly=True),
            Boundary(
                "s = n - 1", self.with_chosen_s(message, self.n - 1), Validity.VALID, is_costly=True
            ),
        ]


def _read_key(public: bytes) -> tuple[int, int, int, int] | None:
    """Return p, q, g and y of a SubjectPublicKeyInfo (RFC 3279, 2.3.2). None for any other key."""
    if _IDENTIFIER not in public[:32]:
        return None
    try:
        (info,) = der.contents_of(public)
        algorithm, key = der.contents_of(info)
        _, domain = der.contents_of(algorithm)
        p, q, g, y = map(int.from_bytes, der.contents_of(domain) + der.contents_of(key[1:]))
    except ValueError:
        return None
    return p, q, g, y


def candidates(signed: Signed, parameters: Parameters) -> Iterator[Dsa]:
    """Yield each variant of DSA that the key could belong to."""
    if numbers := _read_key(signed.public):
        p, q, g, _ = numbers
        for hash_name in hash_names(parameters):
            for is_der in (True, False):
                yield Dsa(q, hash_name, is_der, p, g)
