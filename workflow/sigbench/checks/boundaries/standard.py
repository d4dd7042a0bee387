"""A boundary case, and what each family of standards provides."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

Parameters = Mapping[str, object]

# By hashlib's name: the contents of the hash function's object identifier.
HASH_IDENTIFIERS = {
    name: bytes.fromhex("6086480165030402") + bytes([arc])
    for name, arc in (
        *(("sha256", 1), ("sha384", 2), ("sha512", 3), ("sha224", 4)),
        *(("sha3_224", 7), ("sha3_256", 8), ("sha3_384", 9), ("sha3_512", 10)),
    )
} | {"sha1": bytes.fromhex("2b0e03021a")}


class Validity(Enum):
    """What the specification says of a signature, and so what a wrong verdict on it means."""

    VALID = auto()
    # Valid, but a verifier may reject all such cases by policy, as Bitcoin's does.
    HIGH_S = auto()
    # Invalid. A verifier that accepts it skips work, or accepts forgeries.
    INVALID = auto()
    # Invalid, but it only encodes a valid signature in another way.
    SECOND_ENCODING = auto()


@dataclass(frozen=True)
class Signed:
    public: bytes
    message: bytes
    signature: bytes


@dataclass(frozen=True)
class Boundary:
    name: str
    signed: Signed
    validity: Validity
    # True if a slow verifier is spared this case, because it costs a whole verification.
    is_costly: bool = False


class Standard(Protocol):
    """One parameter set of a standard, with one encoding of its keys and signatures."""

    def __hash__(self) -> int:
        """Equal standards share their cached cases."""

    @property
    def title(self) -> str: ...

    def is_well_formed(self, signed: Signed) -> bool:
        """False if the specification's tests of encodings and ranges reject the signature."""

    def verifies(self, signed: Signed) -> bool:
        """True if the signature is valid. This recognises an implementation of the standard."""

    def control(self, message: bytes) -> Signed:
        """Make an ordinary valid signature, under the key that most cases use."""

    def chosen_key_cases(self, message: bytes) -> list[Boundary]:
        """Make the cases that need a key of our choice. Their messages start with `message`."""

    def derived_cases(self, valid: Signed) -> list[Boundary]:
        """Make the cases that need only a valid signature, under any key."""


def hash_names(parameters: Parameters) -> list[str]:
    """List the hash functions that a scheme may use, with the one that its case names first."""
    return sorted(HASH_IDENTIFIERS, key=lambda name: name != parameters.get("hash"))


def hash_title(name: str) -> str:
    return name.upper().replace("_", "-") if "_" in name else f"SHA-{name[3:]}"


def fixed_bytes(purpose: str, size: int) -> bytes:
    """Return bytes that look random, and are the same in every run."""
    return hashlib.shake_256(f"sigbench boundary cases: {purpose}".encode()).digest(size)


def at_block_ends(message: bytes, block: int, others: int = 0) -> dict[str, bytes]:
    """Lengthen a message so that a hash's input ends where its padding changes form.

    The input has `others` more bytes. SHA-2 keeps an eighth of its last block for the length.
    """
    fills = (block - block // 8 - 1, block - block // 8, block - 1, block)
    return {
        f"a hashed input with {fill} bytes in its last block": message
        + fixed_bytes("filler", (fill - others - len(message)) % block)
        for fill in fills
    }


def with_zero_hash(message: bytes, hash_name: str) -> Iterator[bytes]:
    """Yield messages that start with `message`, and whose hash starts with a zero byte."""
    longer = (message + counter.to_bytes(4) for counter in itertools.count())
    return (each for each in longer if hashlib.new(hash_name, each).digest()[0] == 0)


def costly_valid(cases: Mapping[str, Signed]) -> list[Boundary]:
    return [
        Boundary(name, signed, Validity.VALID, is_costly=True) for name, signed in cases.items()
    ]


def with_byte(data: bytes, position: int, value: int) -> bytes:
    changed = bytearray(data)
    changed[position] = value
    return bytes(changed)


def with_flip(data: bytes, position: int, mask: int = 1) -> bytes:
    return with_byte(data, position, data[position] ^ mask)


def replacing(valid: Signed, validity: Validity, signatures: Mapping[str, bytes]) -> list[Boundary]:
    """Make a case of each named signature, with the key and the message of `valid`."""
    return [
        Boundary(name, Signed(valid.public, valid.message, signature), validity)
        for name, signature in signatures.items()
    ]


def has_header(public: bytes, header: bytes, key_bytes: int) -> bool:
    """True if a public key is this header, followed by that many bytes."""
    return len(public) == len(header) + key_bytes and public.startswith(header)
