"""Section 4.1: one interface, in which a base scheme is forward-secure for one period.

Here all keys and signatures are bytes, and nothing changes in place.
"""

import hashlib
from dataclasses import dataclass, field
from typing import Any, Protocol

from sigbench_driver import Scheme, Signed, Verdict

LEAF, NODE, LEFT, RIGHT, KEY, NONCE, BOTTOM = (bytes([tag]) for tag in range(7))
FORMAT = 1
PARTS: dict[str, Any] = {}


def H(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def blocks(*values: bytes) -> bytes:
    return b"".join(len(value).to_bytes(4, "big") + value for value in values)


class Reader:
    def __init__(self, data: bytes) -> None:
        self.rest = data

    def take(self, size: int) -> bytes:
        if size > len(self.rest):
            raise ValueError("not a key or signature of this case, or a damaged one")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def number(self, size: int = 8) -> int:
        return int.from_bytes(self.take(size), "big")

    def block(self) -> bytes:
        return self.take(self.number(4))


class Part(Protocol):
    T: int

    def derive(self, seed: bytes) -> tuple[bytes, bytes]: ...
    def advance(self, sk: bytes) -> bytes: ...
    def period_of(self, sk: bytes) -> int: ...
    def signature(self, sk: bytes, M: bytes, nonce: bytes) -> bytes: ...
    def period_if_valid(self, pk: bytes, M: bytes, signature: bytes) -> int | None: ...


class Base:
    T = 1

    def __init__(self, scheme: Any) -> None:
        self.scheme = scheme

    def derive(self, seed: bytes) -> tuple[bytes, bytes]:
        self.scheme.seed(seed)
        sk, pk = self.scheme.keygen()
        return self.scheme.save_secret(sk), self.scheme.save_public(pk)

    def advance(self, sk: bytes) -> bytes:
        raise ValueError("a base scheme has one period")

    def period_of(self, sk: bytes) -> int:
        return 0

    def signature(self, sk: bytes, M: bytes, nonce: bytes) -> bytes:
        self.scheme.seed(nonce)
        return bytes(self.scheme.sign(self.scheme.load_secret(sk), M))

    def period_if_valid(self, pk: bytes, M: bytes, signature: bytes) -> int | None:
        try:
            return 0 if self.scheme.verify(self.scheme.load_public(pk), M, signature) else None
        except ValueError:
            return None


def open_part(case: dict[str, Any]) -> Part:
    scheme = PARTS[case["scheme"]](**case["parameters"])
    return scheme if isinstance(scheme, Construction) else Base(scheme)


@dataclass
class Key:
    first_period: int = 0
    pk: bytes = b""
    prefix: bytes = b""
    active: bytes = b""
    # Each is a seed, a secret key, and a piece of a prefix.
    stack: list[tuple[bytes, bytes, bytes]] = field(default_factory=list)

    def encoded(self) -> bytes:
        start = bytes([FORMAT, len(self.stack)]) + self.first_period.to_bytes(8, "big")
        waiting = b"".join(seed + blocks(sk, link) for seed, sk, link in self.stack)
        return start + blocks(self.pk, self.prefix, self.active) + waiting

    @classmethod
    def decoded(cls, sk: bytes) -> "Key":
        reader = Reader(sk)
        version, waiting = reader.take(2)
        key = cls(reader.number(), reader.block(), reader.block(), reader.block())
        key.stack = [(reader.take(32), reader.block(), reader.block()) for _ in range(waiting)]
        if version != FORMAT or reader.rest:
            raise ValueError("not a key of this case, or a damaged one")
        return key


def path(leaf: int, leaves: int) -> list[tuple[bool, int]]:
    """From the root down: whether the way turns right, and how many leaves lie that way."""
    if leaves == 1:
        return []
    left = (leaves + 1) // 2
    if leaf < left:
        return [(False, left), *path(leaf, left)]
    return [(True, leaves - left), *path(leaf - left, leaves - left)]


def certify(part: Part, sk: bytes, seed: bytes, tag: bytes, pk: bytes) -> bytes:
    return blocks(pk, part.signature(sk, tag + pk, H(NONCE, seed, tag, pk)))


class Construction(Scheme):
    T: int

    def start(self, seed: bytes) -> Key:
        raise NotImplementedError

    def replace_active(self, key: Key) -> None:
        raise NotImplementedError

    def part_at(self, first_period: int) -> Part:
        raise NotImplementedError

    def check(self, pk: bytes, M: bytes, signature: Reader) -> int | None:
        raise NotImplementedError

    def derive(self, seed: bytes) -> tuple[bytes, bytes]:
        key = self.start(seed)
        return key.encoded(), key.pk

    def period_of(self, sk: bytes) -> int:
        key = Key.decoded(sk)
        return key.first_period + self.part_at(key.first_period).period_of(key.active)

    def advance(self, sk: bytes) -> bytes:
        key = Key.decoded(sk)
        part = self.part_at(key.first_period)
        if part.period_of(key.active) + 1 < part.T:
            key.active = part.advance(key.active)
        else:
            self.replace_active(key)
            key.first_period += part.T
        return key.encoded()

    def signature(self, sk: bytes, M: bytes, nonce: bytes) -> bytes:
        key = Key.decoded(sk)
        return key.prefix + self.part_at(key.first_period).signature(key.active, M, nonce)

    def period_if_valid(self, pk: bytes, M: bytes, signature: bytes) -> int | None:
        try:
            return self.check(pk, M, Reader(signature))
        except ValueError:
            return None

    # The driver's interface, in which a secret key is a bytearray.

    def keygen(self) -> tuple[bytearray, bytes]:
        sk, pk = self.derive(self.random_bytes(32))
        return bytearray(sk), pk

    def load_secret(self, encoded: bytes) -> bytearray:
        return bytearray(Key.decoded(encoded).encoded())

    def sign(self, secret: bytearray, message: bytes) -> Signed:
        return Signed(
            self.signature(bytes(secret), message, self.random_bytes(32)), self.period(secret)
        )

    def verify(self, public: bytes, message: bytes, signature: bytes) -> Verdict:
        period = self.period_if_valid(public, message, signature)
        return Verdict(period is not None, period)

    def update(self, secret: bytearray) -> None:
        secret[:] = self.advance(bytes(secret))

    def period(self, secret: bytearray) -> int:
        return self.period_of(bytes(secret))

    def updates_left(self, secret: bytearray) -> int:
        return self.T - 1 - self.period(secret)
