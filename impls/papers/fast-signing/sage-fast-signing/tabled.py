"""Algorithms 6 and 7, over any aggregate signature."""

from typing import Any, ClassVar, NamedTuple

from aggregates import (
    INDEX,
    MAPPING,
    MASK,
    PICK_INDEXES,
    PICK_MASKS,
    SIGNATURE,
    Aggregate,
    CondensedRsa,
    H,
)
from pqntrusign import PqNtruSign
from sigbench_driver import Scheme
from sigbench_driver.blocks import join_blocks

KAPPA = 16


class Key(NamedTuple):
    PK: Any
    P: bytes
    z: bytes = b""
    # Encoded: the signatures of the indexes, then of the masks, then any stored mappings.
    tables: bytes = b""


def numbers(label: bytes, data: bytes, count: int, bits: int) -> list[int]:
    whole = int.from_bytes(H(label, data, -(-count * bits // 8)), "little")
    return [whole >> bits * i & (1 << bits) - 1 for i in range(count)]


class Tabled(Scheme):
    over: ClassVar[type[Aggregate]]
    P_size: ClassVar[int]

    def __init__(
        self, b: int, L: int, k: int = 0, t: int = 0, stored: str = "false", **rest: Any
    ) -> None:
        super().__init__()
        self.b, self.L, self.k, self.t, self.stored = b, L, k, t, stored == "true"
        self.indexes = 2**b * (1 if t else L)
        self.ASig = self.over(**rest)
        self.ASig.random_bytes = lambda size: self.random_bytes(size)

    def index_mapping(self, key: Key, i: int) -> Any:
        return self.ASig.mapping(key.PK, INDEX, i.to_bytes(2, "big") + key.P)

    def mask_mapping(self, key: Key, i: int) -> Any:
        return self.ASig.mapping(key.PK, MASK, i.to_bytes(2, "big") + key.z)

    def looked_up(self, key: Key, i: int) -> Any:
        size = self.ASig.size(SIGNATURE, 1)
        return self.ASig.decode(key.PK, SIGNATURE, 1, key.tables[i * size : (i + 1) * size])

    def keygen(self) -> tuple[Key, Key]:
        sk, PK = self.ASig.keygen()
        key = Key(PK, self.random_bytes(self.P_size), self.random_bytes(KAPPA if self.t else 0))
        masks = [self.mask_mapping(key, i) for i in range(self.t)]
        signed = [self.index_mapping(key, i) for i in range(self.indexes)] + masks
        tables = [self.ASig.encode(SIGNATURE, 1, self.ASig.Sig(sk, one)) for one in signed]
        tables += [self.ASig.encode(MAPPING, 1, one) for one in masks if self.stored]
        key = key._replace(tables=b"".join(tables))
        return key, key

    def save_public(self, public: Key) -> bytes:
        return self.ASig.save_public(public.PK) + public.P

    def save_secret(self, secret: Key) -> bytes:
        return join_blocks([self.save_public(secret)]) + secret.z + secret.tables

    def load_public(self, encoded: bytes) -> Key:
        end = len(encoded) - self.P_size
        return Key(self.ASig.load_public(encoded[:end]), encoded[end:])

    def load_secret(self, encoded: bytes) -> Key:
        end = 4 + int.from_bytes(encoded[:4], "big")
        start = end + KAPPA * bool(self.t)
        sizes = (self.indexes + self.t) * self.ASig.size(SIGNATURE, 1)
        if len(encoded) - start != sizes + self.stored * self.t * self.ASig.size(MAPPING, 1):
            raise ValueError("not a private key of this case, or a damaged one")
        return self.load_public(encoded[4:end])._replace(
            z=encoded[end:start], tables=encoded[start:]
        )


class Scra(Tabled):
    P_size = 32

    def fields(self, m: bytes, r: bytes) -> list[int]:
        return [
            i * 2**self.b + M for i, M in enumerate(numbers(PICK_INDEXES, m + r, self.L, self.b))
        ]

    def sign(self, secret: Key, message: bytes) -> bytes:
        r = self.random_bytes(KAPPA)
        s = self.ASig.Agg(secret.PK, [self.looked_up(secret, i) for i in self.fields(message, r)])
        return r + bytes(self.ASig.encode(SIGNATURE, self.L, s))

    def verify(self, public: Key, message: bytes, signature: bytes) -> bool:
        s = self.ASig.decode(public.PK, SIGNATURE, self.L, signature[KAPPA:])
        mappings = [self.index_mapping(public, i) for i in self.fields(message, signature[:KAPPA])]
        return s is not None and bool(
            self.ASig.Ver(public.PK, self.ASig.Agg(public.PK, mappings), s, self.L)
        )


class Faas(Tabled):
    P_size = 0

    def starred(self, m: bytes, u: bytes) -> list[int]:
        return numbers(PICK_INDEXES, m + u, self.L, self.b)

    def sign(self, secret: Key, message: bytes) -> bytes:
        ASig, PK = self.ASig, secret.PK
        j = numbers(PICK_MASKS, message + secret.z, self.k, self.t.bit_length() - 1)
        sigma_U = ASig.Agg(PK, [self.looked_up(secret, self.indexes + i) for i in j])
        u: bytes = ASig.encode(
            MAPPING, self.k, ASig.Agg(PK, [self.mask_mapping(secret, i) for i in j])
        )
        s = ASig.Agg(PK, [sigma_U, *(self.looked_up(secret, i) for i in self.starred(message, u))])
        return u + bytes(ASig.encode(SIGNATURE, self.k + self.L, s))

    def verify(self, public: Key, message: bytes, signature: bytes) -> bool:
        ASig, PK, size = self.ASig, public.PK, self.ASig.size(MAPPING, self.k)
        u = ASig.decode(PK, MAPPING, self.k, signature[:size])
        s = ASig.decode(PK, SIGNATURE, self.k + self.L, signature[size:])
        if u is None or s is None:
            return False
        mappings = [self.index_mapping(public, i) for i in self.starred(message, signature[:size])]
        return bool(ASig.Ver(PK, ASig.Agg(PK, [u, *mappings]), s, self.k + self.L))


class ScraRsa(Scra):
    name, over = "scra-rsa", CondensedRsa


class ScraNtru(Scra):
    name, over = "scra-ntru", PqNtruSign


class FaasRsa(Faas):
    name, over = "faas-rsa", CondensedRsa


class FaasNtru(Faas):
    name, over = "faas-ntru", PqNtruSign
