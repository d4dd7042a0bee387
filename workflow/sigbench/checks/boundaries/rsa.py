"""RSASSA-PKCS1-v1_5 and RSASSA-PSS, as verified in RFC 8017, sections 8 and 9.

The RFC lets a verifier accept a DigestInfo in BER or without its NULL, and leaves the salt's length
to the application. No case depends on those.
"""

import hashlib
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_der_public_key

from . import der
from .rsa_keys import SmoothKey, key_with_short_root
from .standard import (
    HASH_IDENTIFIERS,
    Boundary,
    Parameters,
    Signed,
    Validity,
    at_block_ends,
    costly_valid,
    fixed_bytes,
    hash_names,
    hash_title,
    replacing,
    with_byte,
    with_flip,
    with_zero_hash,
)

# FIPS 186-5, section 5.4. A longer exponent would also make each case slow.
MAX_EXPONENT_BITS = 256
MIN_BITS, MAX_BITS = 512, 16384
# The exponent of a key that is only a modulus.
USUAL_EXPONENT = 65537

KeyFormat = Literal["info", "pkcs1", "modulus"]


@dataclass(frozen=True)
class Rsa:
    """What both paddings share. A subclass supplies the blocks."""

    bits: int
    e: int
    hash_name: str
    key_format: KeyFormat

    def block(self, message: bytes) -> bytes:
        """Encode a message as the specification does."""
        raise NotImplementedError

    def wrong_blocks(self, message: bytes) -> dict[str, bytes]:
        raise NotImplementedError

    @property
    def signature_bytes(self) -> int:
        return (self.bits + 7) // 8

    def hash(self, data: bytes) -> bytes:
        return hashlib.new(self.hash_name, data).digest()

    def modulus(self, public: bytes) -> int:
        key = _load_key(public)
        return key.public_numbers().n if key else int.from_bytes(public)

    def is_well_formed(self, signed: Signed) -> bool:
        in_range = int.from_bytes(signed.signature) < self.modulus(signed.public)
        return in_range and len(signed.signature) == self.signature_bytes

    def opened(self, signed: Signed) -> int | None:
        """Raise a well-formed signature to the public exponent."""
        if self.e.bit_length() > MAX_EXPONENT_BITS or not self.is_well_formed(signed):
            return None
        return _power(int.from_bytes(signed.signature), self.e, self.modulus(signed.public))

    def _key(self, message: bytes) -> tuple[SmoothKey, bytes]:
        """Return the key of all cases and its encoding. It gives `message` a short signature."""
        return _chosen_key(self, message)

    def _sign(self, key: SmoothKey, block: bytes) -> bytes:
        return key.root(int.from_bytes(block)).to_bytes(self.signature_bytes)

    def control(self, message: bytes) -> Signed:
        key, public = self._key(message)
        other = message + b"control"
        return Signed(public, other, self._sign(key, self.block(other)))

    def chosen_key_cases(self, message: bytes) -> list[Boundary]:
        key, public = self._key(message)
        short = Signed(public, message, self._sign(key, self.block(message)))
        second = {
            "s without its leading zero": short.signature[1:],
            "a short s, plus n": (int.from_bytes(short.signature) + key.n).to_bytes(
                self.signature_bytes
            ),
        }
        cases = [
            Boundary("s with a leading zero", short, Validity.VALID),
            *replacing(short, Validity.SECOND_ENCODING, second),
        ]
        ends = at_block_ends(message, hashlib.new(self.hash_name).block_size)
        cases += costly_valid(
            {name: Signed(public, m, self._sign(key, self.block(m))) for name, m in ends.items()}
        )
        # Find a message for which every wrong block is less than the modulus, and so has a root.
        # Its hash starts with a zero byte, at which a comparison of strings would stop.
        for other in with_zero_hash(message, self.hash_name):
            blocks = self.wrong_blocks(other)
            if max(map(int.from_bytes, blocks.values())) < key.n:
                break
        signatures = {name: self._sign(key, block) for name, block in blocks.items()}
        return cases + replacing(replace(short, message=other), Validity.INVALID, signatures)

    def derived_cases(self, valid: Signed) -> list[Boundary]:
        n, size = self.modulus(valid.public), self.signature_bytes
        numbers = {"s = 0": 0, "s = 1": 1, "s = n - 1": n - 1, "s = n": n}
        second = {
            "s with a byte too many": bytes(1) + valid.signature,
            "a byte after s": valid.signature + bytes(1),
        }
        total = int.from_bytes(valid.signature) + n
        second["s + n"] = total.to_bytes(max(size, (total.bit_length() + 7) // 8))
        return [
            *replacing(valid, Validity.INVALID, {k: s.to_bytes(size) for k, s in numbers.items()}),
            *replacing(valid, Validity.SECOND_ENCODING, second),
        ]


# Cached, because recognising a scheme opens one signature once for each hash and padding.
_power = lru_cache(maxsize=4)(pow)


@lru_cache(maxsize=4)
def _chosen_key(scheme: Rsa, message: bytes) -> tuple[SmoothKey, bytes]:
    key = key_with_short_root(scheme.bits, scheme.e, int.from_bytes(scheme.block(message)))
    if scheme.key_format == "modulus":
        return key, key.n.to_bytes(scheme.signature_bytes)
    form = PublicFormat.PKCS1 if scheme.key_format == "pkcs1" else PublicFormat.SubjectPublicKeyInfo
    return key, rsa.RSAPublicNumbers(key.e, key.n).public_key().public_bytes(Encoding.DER, form)


@dataclass(frozen=True)
class Pkcs1v15(Rsa):
    @property
    def title(self) -> str:
        return f"RSA-{self.bits} PKCS#1 v1.5 with {hash_title(self.hash_name)}"

    def _digest_info(
        self, digest: bytes, parameter: bytes = b"\x05\0", after: bytes = b""
    ) -> bytes:
        identifier = der.element(der.IDENTIFIER, HASH_IDENTIFIERS[self.hash_name])
        algorithm = der.element(der.SEQUENCE, identifier, parameter)
        return der.element(der.SEQUENCE, algorithm, der.element(der.OCTET_STRING, digest), after)

    def _padded(self, contents: bytes) -> bytes:
        return b"\0\x01" + b"\xff" * (self.signature_bytes - len(contents) - 3) + b"\0" + contents

    def block(self, message: bytes) -> bytes:
        return self._padded(self._digest_info(self.hash(message)))

    def verifies(self, signed: Signed) -> bool:
        return self.opened(signed) == int.from_bytes(self.block(signed.message))

    def wrong_blocks(self, message: bytes) -> dict[str, bytes]:
        """Return blocks that a verifier accepts if it parses a block instead of comparing it."""
        digest, block = self.hash(message), self.block(message)
        info, junk = self._digest_info(digest), b"junk"
        separator = len(block) - len(info) - 1
        blocks = {
            "block type 2": with_byte(block, 1, 2),
            "block type 0": with_byte(block, 1, 0),
            "a wrong first byte of padding": with_flip(block, 2),
            "a wrong middle byte of padding": with_flip(block, separator // 2 + 1),
            "a wrong last byte of padding": with_flip(block, separator - 1),
            "no zero after the padding": with_byte(block, separator, 0xFF),
            "padding that ends early": self._padded(bytes(4) + info),
            "bytes after the DigestInfo": self._padded(info + junk),
            "bytes after the hash, inside the DigestInfo": self._padded(
                self._digest_info(digest, after=der.element(der.OCTET_STRING, junk))
            ),
            "bytes in the hash's parameters": self._padded(
                self._digest_info(digest, der.element(der.OCTET_STRING, junk))
            ),
            "another hash's identifier": with_flip(block, -len(digest) - 5, 0x40),
            "a hash without a DigestInfo": self._padded(digest),
            "a hash that is cut short": self._padded(self._digest_info(digest[:-1])),
            "an empty hash": self._padded(self._digest_info(b"")),
            "a hash wrong in its first byte only": with_flip(block, -len(digest)),
            "a hash wrong in its last byte only": with_flip(block, -1),
        }
        if self.bits % 8 != 1:
            blocks["a first byte of 1"] = with_byte(block, 0, 1)
        return blocks


@dataclass(frozen=True)
class Pss(Rsa):
    """PSS with MGF1 over the message's hash function."""

    salt_bytes: int

    @property
    def title(self) -> str:
        return f"RSA-{self.bits} PSS with {hash_title(self.hash_name)}"

    @property
    def data_bytes(self) -> int:
        """The length of the masked part, which the hash and the trailer follow."""
        return (self.bits + 6) // 8 - len(self.hash(b"")) - 1

    def _masked(self, data: bytes, digest: bytes) -> bytes:
        """Apply the mask, and clear the bits that would make the block as long as the modulus."""
        counters = range(len(data) // len(digest) + 1)
        mask = b"".join(self.hash(digest + count.to_bytes(4)) for count in counters)[: len(data)]
        kept = (1 << (self.bits - 1 - 8 * (len(digest) + 1))) - 1
        return ((int.from_bytes(data) ^ int.from_bytes(mask)) & kept).to_bytes(len(data))

    def _parts(self, message: bytes, salt: bytes | None = None) -> tuple[bytes, bytes]:
        """Return the data before masking, and the hash."""
        salt = fixed_bytes("salt", self.salt_bytes) if salt is None else salt
        data = (b"\x01" + salt).rjust(self.data_bytes, b"\0")
        return data, self.hash(bytes(8) + self.hash(message) + salt)

    def _assembled(self, data: bytes, digest: bytes) -> bytes:
        return self._masked(data, digest) + digest + b"\xbc"

    def block(self, message: bytes) -> bytes:
        return self._assembled(*self._parts(message))

    def salt_of(self, signed: Signed) -> bytes | None:
        """Return the salt of a valid signature, whatever its length. None if it is not valid."""
        opened = self.opened(signed)
        if opened is None or opened >> (self.bits - 1) or self.data_bytes < 1:
            return None
        block = opened.to_bytes((self.bits + 6) // 8)
        data = self._masked(block[: self.data_bytes], block[self.data_bytes : -1])
        salt = data.lstrip(b"\0")[1:]
        return salt if block == self._assembled(*self._parts(signed.message, salt)) else None

    def verifies(self, signed: Signed) -> bool:
        salt = self.salt_of(signed)
        return salt is not None and len(salt) == self.salt_bytes

    def wrong_blocks(self, message: bytes) -> dict[str, bytes]:
        (data, digest), block = self._parts(message), self.block(message)
        separator = len(data) - self.salt_bytes - 1
        too_long = int.from_bytes(block) + (1 << (self.bits - 1))
        blocks = {
            "a wrong trailer": with_flip(block, -1),
            "a block with its top bit set": too_long.to_bytes(self.signature_bytes),
            "a hash wrong in its first byte only": self._assembled(data, with_flip(digest, 0)),
            "a hash wrong in its last byte only": self._assembled(data, with_flip(digest, -1)),
            "no 1 before the salt": self._assembled(with_byte(data, separator, 0), digest),
        }
        # The first byte is left alone, since it may have room for only one bit.
        positions = {"2 in place of the 1 before the salt": separator}
        if separator > 1:
            positions["padding that is not zero at its start"] = 1
            positions["padding that is not zero at its end"] = separator - 1
        return blocks | {
            name: self._assembled(with_byte(data, position, 2), digest)
            for name, position in positions.items()
        }


def _load_key(public: bytes) -> rsa.RSAPublicKey | None:
    """Parse an RSA key in DER. Return None for any other key, with no warning of its algorithm."""
    try:
        with warnings.catch_warnings(action="ignore"):
            key = load_der_public_key(public)
    except (ValueError, UnsupportedAlgorithm):
        return None
    return key if isinstance(key, rsa.RSAPublicKey) else None


def _describe_key(public: bytes) -> tuple[int, int, KeyFormat] | None:
    """Return the size, the exponent and the format of an RSA key. None if it is no such key."""
    if key := _load_key(public):
        is_bare = public == key.public_bytes(Encoding.DER, PublicFormat.PKCS1)
        return key.key_size, key.public_numbers().e, "pkcs1" if is_bare else "info"
    if MIN_BITS <= 8 * len(public) <= MAX_BITS and public[0] >= 0x80 and public[-1] % 2:
        return 8 * len(public), USUAL_EXPONENT, "modulus"
    return None


def modulus_bits(public: bytes) -> int | None:
    """Return the size of an RSA key in DER, and None for any other key."""
    key = _load_key(public)
    return key.key_size if key else None


def candidates(signed: Signed, parameters: Parameters) -> Iterator[Pkcs1v15 | Pss]:
    """Yield each variant of RSA that the key could belong to. The signature gives PSS's salt."""
    described = _describe_key(signed.public)
    if described is None:
        return
    bits, e, key_format = described
    for hash_name in hash_names(parameters):
        yield Pkcs1v15(bits, e, hash_name, key_format)
        pss = Pss(bits, e, hash_name, key_format, 0)
        if (salt := pss.salt_of(signed)) is not None:
            yield replace(pss, salt_bytes=len(salt))
