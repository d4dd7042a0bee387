"""An RSA key of any size that takes a millisecond to make, because all its primes are small."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

FIRST_PRIME_BITS = 16
# The last prime has from 21 to 37 bits. That leaves many to choose from.
MAX_LAST_PRIME_BITS = 37


@dataclass(frozen=True)
class SmoothKey:
    primes: tuple[int, ...]
    e: int

    @cached_property
    def n(self) -> int:
        return math.prod(self.primes)

    @cached_property
    def _factors(self) -> list[tuple[int, int, int]]:
        """For each prime: the prime, its private exponent, and its weight in the Chinese sum."""
        return [
            (p, pow(self.e, -1, p - 1), self.n // p * pow(self.n // p, -1, p)) for p in self.primes
        ]

    def root(self, block: int) -> int:
        return sum(pow(block % p, d, p) * weight for p, d, weight in self._factors) % self.n


def _is_prime(number: int) -> bool:
    """Miller and Rabin's test, with bases that decide every odd number from 13 to 2·10^12."""
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for base in (2, 3, 5, 7, 11):
        power = pow(base, number >> twos, number)
        if power != 1 and all(pow(power, 1 << i, number) != number - 1 for i in range(twos)):
            return False
    return True


def _odd_numbers_from(start: int, e: int) -> Iterator[int]:
    """Yield the candidates for a prime: odd, without a tiny factor, and with e invertible."""
    for number in itertools.count(start | 1, 2):
        if math.gcd(number, 3 * 5 * 7 * 11 * 13 * 17 * 19) == 1 and math.gcd(e, number - 1) == 1:
            yield number


def key_with_short_root(bits: int, e: int, block: int) -> SmoothKey:
    """Make a key whose modulus is about 7/8 of 2^bits, and under which `block` has a short root.

    The root starts with a zero byte. Searching for a last prime that gives such a root is far
    cheaper than searching for a message.
    """
    primes, remaining = [], 7 << (bits - 3)
    for prime in filter(_is_prime, _odd_numbers_from(1 << FIRST_PRIME_BITS, e)):
        if remaining.bit_length() <= MAX_LAST_PRIME_BITS:
            break
        primes.append(prime)
        remaining //= prime
    rest = SmoothKey(tuple(primes), e)
    partial = rest.root(block)
    limit = (256 ** ((bits - 1) // 8) - partial) // rest.n
    for last in _odd_numbers_from(remaining, e):
        # The whole root is partial + multiple * rest.n.
        root = pow(block % last, pow(e, -1, last - 1), last)
        if math.gcd(rest.n, last) == 1:
            multiple = (root - partial) * pow(rest.n % last, -1, last) % last
            if multiple < limit and _is_prime(last):
                break
    return SmoothKey((*primes, last), e)
