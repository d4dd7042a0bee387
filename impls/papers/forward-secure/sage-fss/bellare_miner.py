"""Bellare and Miner's tree: each node's key signs the public keys of its children."""

from typing import Any

from constructions import (
    KEY,
    LEFT,
    RIGHT,
    Construction,
    H,
    Key,
    Part,
    Reader,
    blocks,
    certify,
    open_part,
    path,
)


class BmTree(Construction):
    name = "fss-bmtree"

    def __init__(self, base: dict[str, Any], periods: int) -> None:
        super().__init__()
        self.base, self.leaves = open_part(base), periods
        self.T = periods * self.base.T

    def part_at(self, first_period: int) -> Part:
        return self.base

    def descend(self, key: Key, leaves: int) -> None:
        seed, sk, link = key.stack.pop()
        key.prefix, key.active = key.prefix + link, sk
        if leaves > 1:
            for side in (RIGHT, LEFT):
                child_sk, child_pk = self.base.derive(H(KEY, H(side, seed)))
                key.stack.append(
                    (H(side, seed), child_sk, certify(self.base, sk, seed, side, child_pk))
                )
            self.descend(key, (leaves + 1) // 2)

    def start(self, seed: bytes) -> Key:
        sk, pk = self.base.derive(H(KEY, seed))
        key = Key(pk=pk, prefix=bytes(8), stack=[(seed, sk, b"")])
        self.descend(key, self.leaves)
        return key

    def replace_active(self, key: Key) -> None:
        old = Reader(key.prefix)
        leaf = old.number() + 1
        way = path(leaf, self.leaves)
        fork = max(level for level, (right, _) in enumerate(way) if right)
        key.prefix = leaf.to_bytes(8, "big") + blocks(*(old.block() for _ in range(2 * fork)))
        self.descend(key, way[fork][1])

    def check(self, pk: bytes, M: bytes, signature: Reader) -> int | None:
        if (leaf := signature.number()) >= self.leaves:
            return None
        for right, _ in path(leaf, self.leaves):
            child, certificate = signature.block(), signature.block()
            if (
                self.base.period_if_valid(pk, (RIGHT if right else LEFT) + child, certificate)
                is None
            ):
                return None
            pk = child
        t = self.base.period_if_valid(pk, M, signature.rest)
        return None if t is None else leaf * self.base.T + t
