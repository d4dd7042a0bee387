"""Sections 6 and 7."""

import hashlib
import itertools
from collections.abc import Callable
from typing import Any

from block_cipher import aes256
from sage.all import RR, ZZ, gcd, prime_range, prod, sqrt

Draw = Callable[[Any, Any], Any]


def number(data: bytes) -> Any:
    return ZZ(int.from_bytes(data, "big"))


def passes_miller_rabin(n: Any, a: Any) -> bool:
    s, d = (n - 1).val_unit(2)
    x = ZZ(a).powermod(d, n)
    return bool(x == 1 or any(x.powermod(2**i, n) == n - 1 for i in range(s)))


def lemma2_failure(e: Any, P: Any, a: Any) -> int:
    R = (e - 1) // (2 * P)
    if a.powermod(e - 1, e) != 1 or gcd(a.powermod(2 * R, e) - 1, e) != 1:
        return 1
    x, y = R.quo_rem(2 * P)
    if (y**2 - 4 * x).is_square():
        return 2
    if any((R - m) % (2 * P * m + 1) == 0 for m in range(1, (e / (4 * P**3)).ceil())):
        return 3
    return 0


def is_proven(e: Any, P: Any, bits: int) -> bool:
    """P is the prime before it, or 1 if there is none."""
    if e.nbits() != bits or e % (2 * P) != 1:
        return False
    if P == 1:
        return all(passes_miller_rabin(e, a) for a in (2, 3, 5, 7, 11, 13, 23))
    return lemma2_failure(e, P, ZZ(2)) == 0


def candidate(P: Any, bits: int, output: Any) -> Any:
    low, high = ((ZZ(2) ** k / (2 * P)).ceil() for k in (bits - 1, bits))
    return 2 * P * (low + output % (high - low)) + 1


def method_1(v: bytes, K: bytes) -> Any:
    return number(b"".join(aes256(K, v[start : start + 16]) for start in range(0, len(v), 16)))


def method_2(key: bytes, v: bytes) -> Any:
    size = len(v) // 3
    a, b, IV = number(key[: 4 * size]), number(key[4 * size : 8 * size]), key[8 * size :]
    PIH = (a * number(v) + b) % 2 ** (32 * size) >> 24 * size
    return PIH ^ number(hashlib.sha256(IV + v).digest()[:size])


def rounds(k: int, j: int, epsilon: Any) -> int:
    """Equation 11."""

    def error(t: int) -> Any:
        p = RR(k) ** 1.5 * 2**t / sqrt(RR(t)) * 4 ** (2 - sqrt(RR(t * k)))
        return p / (1 - p) * 4 / k

    return next(t for t in itertools.count(3) if error(t) <= epsilon / (5 * RR(j) ** 1.25))


def safe_prime(bits: int, epsilon: Any, draw: Draw) -> Any:
    """The trial division goes in stages, so that most candidates meet only short products."""
    k = bits - 1
    stages = [prod(prime_range(*ends)) for ends in itertools.pairwise((3, 40, 1000, 30000))]
    j = 0
    while True:
        j += 1
        half = draw(3 << k - 2, 1 << k) | 1
        p = 2 * half + 1
        if (
            all((half * p).gcd(stage) == 1 for stage in stages)
            and passes_miller_rabin(half, 2)
            and ZZ(2).powermod(half, p) in (1, p - 1)
            and all(
                passes_miller_rabin(half, draw(2, half - 1)) for _ in range(rounds(k, j, epsilon))
            )
        ):
            return p
