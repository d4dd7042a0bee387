"""Several byte strings as one: each has four bytes of length before it."""

from collections.abc import Iterable, Iterator


def join_blocks(values: Iterable[bytes]) -> bytes:
    return b"".join(len(value).to_bytes(4, "big") + value for value in values)


def split_blocks(data: bytes) -> Iterator[bytes]:
    end = 0
    while end < len(data):
        start = end + 4
        end = start + int.from_bytes(data[end:start], "big")
        if end > len(data):
            raise ValueError("a block is cut short")
        yield data[start:end]
