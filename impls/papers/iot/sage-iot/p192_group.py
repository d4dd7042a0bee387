"""P-192 and its encodings, in the notation of Table 2.1, and BPV (Algorithm 2)."""

import hashlib
from collections.abc import Callable
from typing import Any

from curves import Curve
from sage.all import ZZ

CURVE = Curve("p192")
G, q = CURVE.G, CURVE.n
SCALAR, POINT = 24, 48

Random = Callable[[int], bytes]


class Rejected(Exception):
    """What was received is not acceptable."""


def number(encoded: bytes) -> Any:
    return ZZ(int.from_bytes(encoded, "big"))


def octets(*numbers: Any) -> bytes:
    return b"".join(int(one).to_bytes(SCALAR, "big") for one in numbers)


def encode(P: Any) -> bytes:
    return octets(*P.xy())


def decode(encoded: bytes) -> Any:
    try:
        return CURVE.point(number(encoded[:SCALAR]), number(encoded[SCALAR:]))
    except ValueError:
        raise Rejected from None


def x_of(P: Any) -> bytes:
    if P.is_zero():
        raise Rejected
    return octets(P.xy()[0])


def H(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def H_q(*parts: bytes) -> Any:
    return number(H(*parts)[:SCALAR]) % q


def draw(random: Random) -> Any:
    return number(random(SCALAR + 8)) % (q - 1) + 1


def bpv_offline(random: Random, n: int, bases: list[Any]) -> bytes:
    """n entries: a p_i, and its multiple of each base."""
    secrets = [draw(random) for _ in range(n)]
    return b"".join(octets(p) + b"".join(encode(p * B) for B in bases) for p in secrets)


def bpv_online(random: Random, table: bytes, n: int, k: int) -> tuple[Any, list[Any]]:
    size = len(table) // n
    S: set[int] = set()
    while len(S) < k:
        S.add(int(number(random(16)) % n))
    entries = [table[i * size : (i + 1) * size] for i in S]
    r = sum(number(entry[:SCALAR]) for entry in entries) % q
    columns = range(SCALAR, size, POINT)
    return r, [sum(decode(entry[at : at + POINT]) for entry in entries) for at in columns]


def comb(P: Any) -> bytes:
    """The firmware's table of a fixed point. The prototype itself only multiplies."""
    return b"".join(
        encode(sum((2 * (i >> t & 1) - 1) * 2 ** (96 * half + 12 * t) for t in range(8)) * P)
        for half in range(2)
        for i in range(128, 256)
    )
