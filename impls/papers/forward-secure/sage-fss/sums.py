"""The sum and the iterated sum: each node is the hash of its two children."""

from typing import Any

from constructions import (
    LEAF,
    LEFT,
    NODE,
    RIGHT,
    Construction,
    H,
    Key,
    Part,
    Reader,
    blocks,
    open_part,
    path,
)


class HashTree(Construction):
    def over(self, first: Part, others: Part, leaves: int) -> "HashTree":
        self.first, self.others, self.leaves = first, others, leaves
        self.T = first.T + (leaves - 1) * others.T
        return self

    def part_at(self, first_period: int) -> Part:
        return self.others if first_period else self.first

    def grow(
        self, leaf: int, leaves: int, r: bytes
    ) -> tuple[bytes, bytes, bytes, list[tuple[bytes, bytes]]]:
        """Its digest; its first leaf's keys; and from the top down, each right digest and seed."""
        if leaves == 1:
            sk, pk = self.part_at(leaf).derive(r)
            return H(LEAF, pk), sk, pk, []
        half, r_0, r_1 = (leaves + 1) // 2, H(LEFT, r), H(RIGHT, r)
        left, sk, pk, below = self.grow(leaf, half, r_0)
        right = self.grow(leaf + half, leaves - half, r_1)[0]
        return H(NODE, left, right), sk, pk, [(right, r_1), *below]

    def enter(self, key: Key, leaf: int, leaves: int, r: bytes, above: list[bytes]) -> bytes:
        digest, key.active, pk, below = self.grow(leaf, leaves, r)
        siblings = above + [right for right, _ in below]
        key.prefix = leaf.to_bytes(8, "big") + blocks(pk) + b"".join(siblings)
        key.stack += [(seed, b"", b"") for _, seed in below]
        return digest

    def start(self, seed: bytes) -> Key:
        key = Key()
        key.pk = self.enter(key, 0, self.leaves, seed, [])
        return key

    def read(self, reader: Reader) -> tuple[int, bytes, list[bytes], list[bytes]]:
        """The leaf, its public key, and from the root down its siblings and its ancestors."""
        leaf, pk = reader.number(), reader.block()
        if leaf >= self.leaves:
            raise ValueError("there is no such leaf")
        turns = [right for right, _ in path(leaf, self.leaves)]
        siblings, ancestors = [reader.take(32) for _ in turns], [H(LEAF, pk)]
        for right, sibling in zip(turns[::-1], siblings[::-1], strict=True):
            ancestors.insert(
                0, H(NODE, *((sibling, ancestors[0]) if right else (ancestors[0], sibling)))
            )
        return leaf, pk, siblings, ancestors

    def replace_active(self, key: Key) -> None:
        leaf, _, siblings, ancestors = self.read(Reader(key.prefix))
        way = path(leaf + 1, self.leaves)
        fork = max(level for level, (right, _) in enumerate(way) if right)
        above = [*siblings[:fork], ancestors[fork + 1]]
        if self.enter(key, leaf + 1, way[fork][1], key.stack.pop()[0], above) != siblings[fork]:
            raise ValueError(
                "its seed does not give the same keys again: another implementation made it"
            )

    def check(self, pk: bytes, M: bytes, signature: Reader) -> int | None:
        leaf, leaf_pk, _, ancestors = self.read(signature)
        t = self.part_at(leaf).period_if_valid(leaf_pk, M, signature.rest)
        if t is None or ancestors[0] != pk:
            return None
        return t + (leaf and self.first.T + (leaf - 1) * self.others.T)


class IteratedSum(HashTree):
    name = "fss-isum"

    def __init__(self, base: dict[str, Any], periods: int) -> None:
        super().__init__()
        part = open_part(base)
        self.over(part, part, periods)


class Sum(HashTree):
    name = "fss-sum"

    def __init__(self, left: dict[str, Any], right: dict[str, Any]) -> None:
        super().__init__()
        self.over(open_part(left), open_part(right), 2)
