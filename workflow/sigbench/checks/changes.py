"""Ways to change a signature's bytes. Nothing here knows a scheme, or talks to a driver."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from .group_orders import GROUP_ORDERS

# The usual sizes of a scalar, a point, a seed or a hash.
FIELD_SIZES = (16, 32, 48, 64)
MAX_EQUAL_FIELDS = 4
# The first round of flips cuts a signature into this many stretches, and changes each.
STRETCHES = 256


@dataclass(frozen=True)
class Change:
    # Follows "a signature", as in "with bit 3 of byte 17 flipped".
    name: str
    signature: bytes
    # The bits of the original that were overwritten or removed, with byte 0 as the lowest. A
    # verifier that accepts the change has not needed them. Another encoding of them loses none.
    lost: int = 0


def _span(start: int, end: int) -> int:
    return (1 << 8 * end) - (1 << 8 * start)


def _spliced(signature: bytes, start: int, new: bytes) -> bytes:
    return signature[:start] + new + signature[start + len(new) :]


def flip(signature: bytes, position: int, bit: int) -> Change:
    changed = _spliced(signature, position, bytes([signature[position] ^ 1 << bit]))
    return Change(f"with bit {bit} of byte {position} flipped", changed, 1 << 8 * position + bit)


def inverted(signature: bytes, start: int, end: int) -> Change:
    """Flip every bit from byte `start` up to byte `end`, as far as the signature has them."""
    start, end = max(start, 0), min(end, len(signature))
    changed = _spliced(signature, start, bytes(byte ^ 0xFF for byte in signature[start:end]))
    return Change(f"with bytes {start} to {end - 1} inverted", changed, _span(start, end))


def flip_places(size: int, generator: random.Random) -> Iterator[tuple[int, int]]:
    """Yield every byte and bit once, in an order of which any beginning is spread evenly.

    The first round has one byte of each stretch, which is every byte of a short signature. Later
    rounds take the stretches' other bytes, and then the bytes' other bits.
    """
    count = min(size, STRETCHES)
    stretches = [range(size * i // count, size * (i + 1) // count) for i in range(count)]
    starts = [(stretch, generator.getrandbits(32)) for stretch in stretches]
    generator.shuffle(starts)
    for turn in range(8 * max(map(len, stretches), default=0)):
        for stretch, start in starts:
            if turn < 8 * len(stretch):
                position = stretch[(start + turn) % len(stretch)]
                yield position, ((start >> 16) + position + turn // len(stretch)) % 8


def edge_flips(signature: bytes) -> Iterator[Change]:
    """Flip the outer bits of the bytes at both ends and in the middle, where numbers end."""
    size = len(signature)
    positions = dict.fromkeys((size - 1, 0, size // 2, max(size // 2 - 1, 0)) if size else ())
    return (flip(signature, position, bit) for bit in (0, 7) for position in positions)


def fields(size: int) -> list[tuple[int, int]]:
    """Guess where a signature's fields start and end: equal parts, and usual sizes at its ends."""
    equal = [
        (size * i // parts, size * (i + 1) // parts)
        for parts in range(2, MAX_EQUAL_FIELDS + 1)
        for i in range(parts)
        if parts == 2 or size % parts == 0
    ]
    ends = [span for n in FIELD_SIZES if n < size for span in ((0, n), (size - n, size))]
    return [(start, end) for start, end in dict.fromkeys(equal + ends) if start < end]


def overwritten_fields(signature: bytes) -> Iterator[Change]:
    for start, end in fields(len(signature)):
        for word, byte in (("zeroed", b"\0"), ("saturated", b"\xff")):
            changed = _spliced(signature, start, byte * (end - start))
            yield Change(f"with bytes {start} to {end - 1} {word}", changed, _span(start, end))


def constants(size: int) -> Iterator[Change]:
    """Yield signatures that anyone can write: zeros, ones, and pairs of the numbers 0 and 1."""
    everything, half = _span(0, size), size // 2
    yield Change("of zeros", bytes(size), everything)
    yield Change("of bytes 0xff", b"\xff" * size, everything)
    for order in ("big", "little") if half else ():
        for first, second in ((1, 0), (0, 1), (1, 1)):
            pair = first.to_bytes(half, order) + second.to_bytes(size - half, order)
            yield Change(f"of the {order}-endian numbers {first} and {second}", pair, everything)


def cuts(signature: bytes) -> Iterator[Change]:
    size = len(signature)
    for kept in dict.fromkeys((size // 2, 0, size - 1, 1, size - 16, size - 32)):
        if 0 <= kept < size:
            yield Change(f"cut to {kept} of its {size} bytes", signature[:kept], _span(kept, size))
    yield Change("without its first byte", signature[1:], _span(0, 1))


def extensions(signature: bytes) -> Iterator[Change]:
    yield Change("with a zero byte appended", signature + b"\0")
    yield Change("with 16 bytes appended", signature + b"trailing garbage")
    yield Change("with a zero byte before it", b"\0" + signature)


def negated_in_der(signature: bytes) -> Iterator[Change]:
    """Write (r, n - s) for a pair (r, s) in DER, for the order n of each curve of ECDSA."""
    # Imported here, so that commands start without cryptography.
    from .boundaries import der
    from .boundaries.curves import CURVES

    if pair := der.read_pair(signature):
        r, s = pair
        for curve in CURVES:
            if max(r, s) < curve.order:
                name = f"with (r, n - s) for (r, s), as the standard allows on {curve.title}"
                yield Change(name, der.pair(r, curve.order - s))


def other_residues(signature: bytes, *, negated: bool) -> Iterator[Change]:
    """Add a well-known group's order to a number at either end, where the sum still fits.

    With `negated`, also subtract that number from the order.
    """
    size = len(signature)
    if negated and (in_der := list(negated_in_der(signature))):
        yield from in_der
        negated = False
    for group, (order, width, byte_order) in GROUP_ORDERS.items():
        for start in {0, size - width} if width < size <= MAX_EQUAL_FIELDS * (width + 1) else ():
            value = int.from_bytes(signature[start : start + width], byte_order)
            others = {"increased by": value + order}
            if negated:
                others["subtracted from"] = order - value
            for how, other in others.items():
                if value < order and other < 1 << 8 * width:
                    changed = _spliced(signature, start, other.to_bytes(width, byte_order))
                    where = f"bytes {start} to {start + width - 1}"
                    yield Change(f"with {where} {how} the order of {group}", changed)
