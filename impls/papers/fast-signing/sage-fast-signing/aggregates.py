"""Definitions 1 and 2, and condensed RSA."""

import hashlib
from collections.abc import Sequence
from typing import Any, ClassVar

from rsa_keys import Key, RsaKeys
from sage.all import ZZ, prod
from sigbench_driver import Scheme
from sigbench_driver.blocks import split_blocks

MESSAGE, MASK, INDEX, PICK_MASKS, PICK_INDEXES, KEY = (bytes([label]) for label in range(6))
MAPPING, SIGNATURE = "mapping", "signature"


def H(label: bytes, data: bytes, size: int) -> bytes:
    seed = hashlib.blake2b(data, person=label).digest()
    blocks = (
        hashlib.blake2b(seed, person=label, salt=bytes([i + 1])).digest()
        for i in range(-(-size // 64))
    )
    return (seed if size <= 64 else b"".join(blocks))[:size]


class Aggregate(Scheme):
    """`count` is the number of terms in a sum. Decoding gives None for what no sum could be."""

    extra_operations: ClassVar[tuple[str, ...]] = ("aggregate", "verify_aggregate")

    def mapping(self, key: Any, label: bytes, m: bytes) -> Any: ...
    def Sig(self, key: Any, mapping: Any) -> Any: ...
    def Agg(self, key: Any, terms: Sequence[Any]) -> Any: ...
    def Ver(self, key: Any, mapping: Any, s: Any, count: int) -> Any: ...
    def size(self, kind: str, count: int) -> Any: ...
    def encode(self, kind: str, count: int, value: Any) -> Any: ...
    def decode(self, key: Any, kind: str, count: int, data: bytes) -> Any: ...

    def released(self, key: Any, mapping: Any, gamma: Any) -> bytes:
        return bytes(self.encode(SIGNATURE, 1, gamma))

    def accepted(self, key: Any, mapping: Any, signature: bytes) -> Any:
        gamma = self.decode(key, SIGNATURE, 1, signature)
        return gamma if gamma is not None and self.Ver(key, mapping, gamma, 1) else None

    def sign(self, secret: Any, message: bytes) -> bytes:
        mapping = self.mapping(secret, MESSAGE, message)
        return self.released(secret, mapping, self.Sig(secret, mapping))

    def verify(self, public: Any, message: bytes, signature: bytes) -> bool:
        return self.accepted(public, self.mapping(public, MESSAGE, message), signature) is not None

    def aggregate(self, public_key: Any, messages: bytes, signatures: bytes) -> dict[str, bytes]:
        pairs = zip(split_blocks(messages), split_blocks(signatures), strict=True)
        terms = [
            self.accepted(public_key, self.mapping(public_key, MESSAGE, m), s) for m, s in pairs
        ]
        if any(term is None for term in terms):
            raise ValueError("a signature is not valid")
        return {"signature": self.encode(SIGNATURE, len(terms), self.Agg(public_key, terms))}

    def verify_aggregate(
        self, public_key: Any, messages: bytes, signature: bytes
    ) -> dict[str, bool]:
        terms = [self.mapping(public_key, MESSAGE, m) for m in split_blocks(messages)]
        s = self.decode(public_key, SIGNATURE, len(terms), signature)
        return {
            "valid": s is not None
            and self.Ver(public_key, self.Agg(public_key, terms), s, len(terms))
        }


class CondensedRsa(Aggregate, RsaKeys):
    name = "condensed-rsa"

    def __init__(self, bits: int) -> None:
        super().__init__(bits=bits, primes=2, e=65537)
        self.length = bits // 8

    def mapping(self, key: Key, label: bytes, m: bytes) -> Any:
        return ZZ(H(label, m, self.length).hex(), 16) % 2 ** (8 * self.length - 1)

    def Sig(self, key: Key, mapping: Any) -> Any:
        return mapping.powermod(key.d, key.N)

    def Agg(self, key: Key, terms: Sequence[Any]) -> Any:
        return prod(terms) % key.N

    def Ver(self, key: Key, mapping: Any, s: Any, count: int) -> bool:
        return bool(s.powermod(key.e, key.N) == mapping)

    def size(self, kind: str, count: int) -> int:
        return self.length

    def encode(self, kind: str, count: int, value: Any) -> bytes:
        return int(value).to_bytes(self.length, "big")

    def decode(self, key: Key, kind: str, count: int, data: bytes) -> Any:
        value = ZZ(int.from_bytes(data, "big"))
        return (
            value if len(data) == self.length and value < key.N and value.gcd(key.N) == 1 else None
        )
