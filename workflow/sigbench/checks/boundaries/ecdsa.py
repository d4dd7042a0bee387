"""ECDSA, as verified in FIPS 186-5, section 6.4.2."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from . import der
from .curves import CURVES, Curve, KeyFormat, key_formats
from .pairs import PairScheme
from .standard import Boundary, Parameters, Signed, Validity, fixed_bytes, hash_names, hash_title


@dataclass(frozen=True)
class Ecdsa(PairScheme):
    key_format: KeyFormat

    @property
    def curve(self) -> Curve:
        return self.key_format.curve

    @property
    def title(self) -> str:
        return f"ECDSA on {self.curve.title} with {hash_title(self.hash_name)}"

    @property
    def secret(self) -> int:
        return self._scalar("secret")

    @property
    def nonce(self) -> int:
        return self._scalar("nonce")

    def _scalar(self, purpose: str) -> int:
        """Return an ordinary scalar, or 1 on a binary curve, which needs no arithmetic."""
        return int.from_bytes(fixed_bytes(purpose, 80)) % self.n if self.curve.library else 1

    def public_key(self, secret: int) -> bytes:
        return self.key_format.write(self.curve.multiple(secret))

    def is_secret_of(self, secret: int, public: bytes) -> bool:
        """Always false on a binary curve, which has no arithmetic here."""
        return self.curve.library is not None and super().is_secret_of(secret, public)

    def r_of(self, nonce: int) -> int:
        return self.curve.multiple(nonce)[0] % self.n

    def is_well_formed(self, signed: Signed) -> bool:
        """Test the encoding and the ranges, and on a prime curve that R is not at infinity."""
        pair = self.decode(signed.signature)
        if pair is None:
            return False
        # R = (eG + rQ) / s is at infinity if Q = -(e / r)G.
        scalar = -self.digest(signed.message) * pow(pair[0], -1, self.n) % self.n
        if self.curve.library is None or scalar == 0:
            return True
        return self.key_format.read(signed.public) != self.curve.multiple(scalar)

    def verifies(self, signed: Signed) -> bool:
        """Verify a signature. On a binary curve, only its encoding and ranges can be tested."""
        point, pair = self.key_format.read(signed.public), self.decode(signed.signature)
        if point is None or pair is None:
            return False
        if self.curve.library is None:
            return True
        key = ec.EllipticCurvePublicNumbers(*point, self.curve.library()).public_key()
        algorithm = ec.ECDSA(getattr(hashes, self.hash_name.upper())())
        try:
            key.verify(der.pair(*pair), signed.message, algorithm)
        except InvalidSignature:
            return False
        return True

    def chosen_key_cases(self, message: bytes) -> list[Boundary]:
        control, n, e = self.control(message), self.n, self.digest(message)
        r, s = self.decode(control.signature) or (0, 0)
        twin = replace(control, signature=self.encode(r, n - s))
        at_infinity = self.encode(-e * pow(self.secret, -1, n) % n, 1)
        cases = [
            Boundary(
                "R at infinity", Signed(control.public, message, at_infinity), Validity.INVALID
            ),
            Boundary("(r, n - s)", twin, Validity.HIGH_S, is_costly=True),
            *self.near_misses(message),
        ]
        return cases + self._prime_curve_cases(message) if self.curve.library else cases

    def _prime_curve_cases(self, message: bytes) -> list[Boundary]:
        """Make the cases that each need a key of their own."""
        n, r = self.n, self.r_of(self.nonce)
        least_s = self.with_chosen_s(message, 1)
        greatest_s = replace(least_s, signature=self.encode(r, n - 1))
        # With this key, the two points that the verifier adds are equal.
        secret = self.digest(message) * pow(r, -1, n) % n
        s = self.s_of(message, r, secret)
        doubling = Signed(self.public_key(secret), message, self.encode(r, min(s, n - s)))
        least_r, small = self._with_r_from(message, 1)
        above_n, reduced = self._with_r_from(message, n + 1)
        valid = {
            "s = 1": least_s,
            "the least r": least_r,
            "R with x above n": above_n,
            "u1 G = u2 Q": doubling,
        }
        # Only numbers as small as these leave room for n in an encoding of fixed length.
        second = Validity.SECOND_ENCODING
        return [
            *(Boundary(name, s, Validity.VALID, is_costly=True) for name, s in valid.items()),
            *self.hashing_cases(message),
            Boundary("s = n - 1", greatest_s, Validity.HIGH_S, is_costly=True),
            *self.cases_of(least_s, second, {"s = 1 + n": (r, 1 + n)}),
            *self.cases_of(least_r, second, {"the least r, plus n": (small + n, small)}),
            *self.cases_of(above_n, second, {"r = x, not reduced": (reduced + n, reduced)}),
        ]

    def _with_r_from(self, message: bytes, x: int) -> tuple[Signed, int]:
        """Make a valid signature whose R is the first point from `x` on. Return it, and its r.

        Nobody knows the logarithm of R. But with s = r, the key that fits is R - (e / r)G.
        """
        point = self.curve.first_point_from(x)
        r = point[0] % self.n
        offset = self.curve.multiple(-self.digest(message) * pow(r, -1, self.n) % self.n)
        public = self.key_format.write(self.curve.add(point, offset))
        return Signed(public, message, self.encode(r, r)), r


def candidates(signed: Signed, parameters: Parameters) -> Iterator[Ecdsa]:
    """Yield each variant of ECDSA that the key could belong to."""
    for curve in CURVES:
        for key_format in key_formats(curve):
            if key_format.read(signed.public):
                for hash_name in hash_names(parameters):
                    for is_der in (True, False):
                        yield Ecdsa(curve.order, hash_name, is_der, key_format)
