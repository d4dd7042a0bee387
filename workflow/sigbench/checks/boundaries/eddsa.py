"""Ed25519 and Ed448, as verified in RFC 8032, sections 5.1.7 and 5.2.7.

The RFC leaves open whether a verifier multiplies by the cofactor, and libraries differ on points of
small order. No case depends on either.
"""

import hashlib
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ed448, ed25519

from . import der
from .standard import (
    Boundary,
    Parameters,
    Signed,
    Validity,
    at_block_ends,
    costly_valid,
    fixed_bytes,
    has_header,
    replacing,
    with_flip,
)


@dataclass(frozen=True)
class Eddsa:
    title: str
    # The last arc of its object identifier (RFC 8410).
    arc: int
    # The bytes of an encoded point or scalar.
    size: int
    prime: int
    order: int
    # A secret scalar has its highest bit here, and is a multiple of the cofactor.
    top_bit: int
    cofactor: int
    hash: Callable[[bytes], bytes]
    hash_block: int
    # What the hash of R, A and the message starts with.
    domain: bytes
    private_type: type[ed25519.Ed25519PrivateKey] | type[ed448.Ed448PrivateKey]
    public_type: type[ed25519.Ed25519PublicKey] | type[ed448.Ed448PublicKey]
    # What precedes the point in a public key.
    header: bytes = b""

    @property
    def signature_bytes(self) -> int:
        return 2 * self.size

    @property
    def sign_bit(self) -> int:
        """The bit of an encoded point that holds the parity of x."""
        return 1 << (8 * self.size - 1)

    def _encode(self, number: int) -> bytes:
        return number.to_bytes(self.size, "little")

    def _split(self, signature: bytes) -> tuple[int, int]:
        """Return R and S as numbers."""
        s, r = divmod(int.from_bytes(signature, "little"), 256**self.size)
        return r, s

    def _multiple(self, purpose: str) -> tuple[int, bytes]:
        """Return a scalar and that multiple of the base point, by making a key pair."""
        seed = fixed_bytes(purpose, self.size)
        hashed = int.from_bytes(self.hash(seed)[: self.size], "little")
        scalar = hashed & ((1 << self.top_bit) - self.cofactor) | 1 << self.top_bit
        return scalar, self.private_type.from_private_bytes(seed).public_key().public_bytes_raw()

    def _sign(self, message: bytes, nonce: int, encoded_r: bytes) -> Signed:
        """Sign with any bytes as R. The verifier's equation then gives the point nonce·B."""
        secret, point = self._multiple("secret")
        k = int.from_bytes(self.hash(self.domain + encoded_r + point + message), "little")
        s = (nonce + k * secret) % self.order
        return Signed(self.header + point, message, encoded_r + self._encode(s))

    def is_well_formed(self, signed: Signed) -> bool:
        if len(signed.signature) != self.signature_bytes:
            return False
        r, s = self._split(signed.signature)
        x_is_odd, y = divmod(r, self.sign_bit)
        x_is_zero = y in (1, self.prime - 1)
        return s < self.order and y < self.prime and not (x_is_odd and x_is_zero)

    def verifies(self, signed: Signed) -> bool:
        try:
            key = self.public_type.from_public_bytes(signed.public[len(self.header) :])
            key.verify(signed.signature, signed.message)
        except (InvalidSignature, ValueError):
            return False
        return True

    def control(self, message: bytes) -> Signed:
        return self._sign(message, *self._multiple("nonce"))

    def chosen_key_cases(self, message: bytes) -> list[Boundary]:
        nonce, point = self._multiple("nonce")
        wrong = {
            "R with the wrong sign": self._sign(message, nonce, with_flip(point, -1, 0x80)),
            "R wrong in its first byte only": self._sign(message, nonce, with_flip(point, 0)),
            "R wrong in its last bytes only": self._sign(message, nonce, with_flip(point, -2)),
            # On both curves, no point has y = 2.
            "R off the curve": self._sign(message, 0, self._encode(2)),
        }
        non_canonical = {
            "R with y = p + 1": self._sign(message, 0, self._encode(self.prime + 1)),
            "R with x = -0": self._sign(message, 0, self._encode(self.sign_bit + 1)),
        }
        if self.prime.bit_length() < 8 * self.size - 1:
            non_canonical["R with an unused bit set"] = self._sign(
                message, nonce, with_flip(point, -1)
            )
        signatures = (self._sign(message + bytes(n), nonce, point) for n in itertools.count())
        short_s = next(signed for signed in signatures if signed.signature[-1] == 0)
        cut = replace(short_s, signature=short_s.signature[:-1])
        ends = at_block_ends(message, self.hash_block, len(self.domain) + 2 * self.size)
        return [
            *costly_valid({name: self._sign(m, nonce, point) for name, m in ends.items()}),
            *(Boundary(name, s, Validity.INVALID, is_costly=True) for name, s in wrong.items()),
            *(Boundary(name, s, Validity.SECOND_ENCODING) for name, s in non_canonical.items()),
            Boundary("S with a last byte of zero", short_s, Validity.VALID, is_costly=True),
            Boundary("S without its last byte of zero", cut, Validity.SECOND_ENCODING),
        ]

    def derived_cases(self, valid: Signed) -> list[Boundary]:
        (r, s), order = self._split(valid.signature), self.order

        def encoded(pairs: dict[str, tuple[int, int]]) -> dict[str, bytes]:
            return {name: b"".join(map(self._encode, pair)) for name, pair in pairs.items()}

        degenerate = {
            "R and S of zeros": (0, 0),
            "R the identity and S = 0": (1, 0),
            "R the identity and S = L": (1, order),
            "S = 0": (r, 0),
            "S = L": (r, order),
        }
        congruent = {
            "S + L": (r, s + order),
            "S + 2L": (r, s + 2 * order),
            "S plus the most multiples of L": (r, s + (256**self.size - 1 - s) // order * order),
            "S with its top bit set": (r, s + self.sign_bit),
        }
        longer = {"a byte after S": valid.signature + bytes(1)}
        return [
            *replacing(valid, Validity.INVALID, encoded(degenerate)),
            *replacing(valid, Validity.SECOND_ENCODING, encoded(congruent) | longer),
        ]


ED25519 = Eddsa(
    title="Ed25519",
    arc=112,
    size=32,
    prime=2**255 - 19,
    order=2**252 + 27742317777372353535851937790883648493,
    top_bit=254,
    cofactor=8,
    hash=lambda data: hashlib.sha512(data).digest(),
    hash_block=128,
    domain=b"",
    private_type=ed25519.Ed25519PrivateKey,
    public_type=ed25519.Ed25519PublicKey,
)
ED448 = Eddsa(
    title="Ed448",
    arc=113,
    size=57,
    prime=2**448 - 2**224 - 1,
    order=2**446 - 13818066809895115352007386748515426880336692474882178609894547503885,
    top_bit=447,
    cofactor=4,
    hash=lambda data: hashlib.shake_256(data).digest(114),
    hash_block=136,
    domain=b"SigEd448\0\0",
    private_type=ed448.Ed448PrivateKey,
    public_type=ed448.Ed448PublicKey,
)


def candidates(signed: Signed, _: Parameters) -> Iterator[Eddsa]:
    """Yield each variant of EdDSA that the key could belong to."""
    for variant in (ED25519, ED448):
        algorithm = der.element(der.IDENTIFIER, bytes([43, 101, variant.arc]))
        for header in (der.key_header(algorithm, variant.size), b""):
            if has_header(signed.public, header, variant.size):
                yield replace(variant, header=header)
