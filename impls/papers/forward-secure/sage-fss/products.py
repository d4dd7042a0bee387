"""The product, and MMM: a top key certifies one bottom key in each of its periods."""

from typing import Any

from constructions import (
    BOTTOM,
    LEFT,
    RIGHT,
    Construction,
    H,
    Key,
    Part,
    Reader,
    certify,
    open_part,
)
from sums import HashTree

UNBOUNDED = 2**48 - 1


class TwoLevels(Construction):
    top: Part
    epochs: int

    def bottom(self, epoch: int) -> Part:
        raise NotImplementedError

    def start_of(self, epoch: int) -> int:
        raise NotImplementedError

    def epoch_at(self, first_period: int) -> int:
        raise NotImplementedError

    def part_at(self, first_period: int) -> Part:
        return self.bottom(self.epoch_at(first_period))

    def begin(self, key: Key, epoch: int) -> None:
        r, sk_0, _ = key.stack.pop()
        key.active, pk_1 = self.bottom(epoch).derive(H(LEFT, r))
        key.prefix = certify(self.top, sk_0, r, BOTTOM, pk_1)
        if epoch + 1 < self.epochs:
            key.stack.append((H(RIGHT, r), self.top.advance(sk_0), b""))

    def start(self, seed: bytes) -> Key:
        sk_0, pk = self.top.derive(H(LEFT, seed))
        key = Key(pk=pk, stack=[(H(RIGHT, seed), sk_0, b"")])
        self.begin(key, 0)
        return key

    def replace_active(self, key: Key) -> None:
        self.begin(key, self.epoch_at(key.first_period) + 1)

    def check(self, pk: bytes, M: bytes, signature: Reader) -> int | None:
        pk_1, certificate = signature.block(), signature.block()
        epoch = self.top.period_if_valid(pk, BOTTOM + pk_1, certificate)
        if epoch is None or epoch >= self.epochs:
            return None
        t = self.bottom(epoch).period_if_valid(pk_1, M, signature.rest)
        return None if t is None else self.start_of(epoch) + t


class Product(TwoLevels):
    name = "fss-product"

    def __init__(self, left: dict[str, Any], right: dict[str, Any]) -> None:
        super().__init__()
        self.top, self.lower = open_part(left), open_part(right)
        self.epochs, self.T = self.top.T, self.top.T * self.lower.T

    def bottom(self, epoch: int) -> Part:
        return self.lower

    def start_of(self, epoch: int) -> int:
        return epoch * self.lower.T

    def epoch_at(self, first_period: int) -> int:
        return first_period // self.lower.T


class Mmm(TwoLevels):
    name = "fss-mmm"

    def __init__(self, base: dict[str, Any], periods: int | str) -> None:
        super().__init__()
        self.base = open_part(base)
        self.leaves = UNBOUNDED if isinstance(periods, str) else periods
        self.epochs, self.T = self.leaves.bit_length(), self.leaves * self.base.T
        self.top = HashTree().over(self.base, self.base, self.epochs)

    def bottom(self, epoch: int) -> Part:
        return HashTree().over(self.base, self.base, min(2**epoch, self.leaves - (2**epoch - 1)))

    def start_of(self, epoch: int) -> int:
        return ((1 << epoch) - 1) * self.base.T

    def epoch_at(self, first_period: int) -> int:
        return (first_period // self.base.T + 1).bit_length() - 1
