"""The arithmetic of ML-DSA's verifier (FIPS 204), on arrays whose last axis is a polynomial."""

import hashlib
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

Q, DEGREE, ZETA, DROPPED_BITS = 8380417, 256, 1753, 13

Polynomials = NDArray[np.int64]


@cache
def _transforms() -> tuple[Polynomials, Polynomials]:
    """Return the matrices of the NTT and of its inverse (section 7.5)."""
    powers = np.array([pow(ZETA, i, Q) for i in range(2 * DEGREE)], dtype=np.int64)
    roots = [2 * int(f"{i:08b}"[::-1], 2) + 1 for i in range(DEGREE)]
    exponents = np.outer(roots, np.arange(DEGREE))
    inverse = powers[-exponents % (2 * DEGREE)] * pow(DEGREE, -1, Q) % Q
    # In Fortran's order, each sum of a product runs over adjacent numbers.
    return powers[exponents % (2 * DEGREE)].T, np.asfortranarray(inverse)


def ntt(polynomials: Polynomials) -> Polynomials:
    """Transform polynomials. A sum of 256 products of 23-bit numbers fits into 64 bits."""
    return polynomials @ _transforms()[0] % Q


def inverse_ntt(polynomials: Polynomials) -> Polynomials:
    return polynomials % Q @ _transforms()[1] % Q


def pack(numbers: Polynomials, bits: int) -> bytes:
    """Write each number in this many bits, with the least significant first."""
    octets = numbers.astype("<u4").reshape(-1, 1).view(np.uint8)
    digits = np.unpackbits(octets, axis=1, count=bits, bitorder="little")
    return np.packbits(digits, bitorder="little").tobytes()


def unpack(packed: bytes, bits: int) -> Polynomials:
    digits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
    return digits.reshape(-1, DEGREE, bits) @ (1 << np.arange(bits, dtype=np.int64))


@lru_cache(maxsize=2)
def expand_matrix(seed: bytes, rows: int, columns: int) -> Polynomials:
    """ExpandA (algorithm 32). A thousandth of the candidates is rejected, so 320 are plenty."""
    matrix = np.empty((rows, columns, DEGREE), np.int64)
    for row, column in np.ndindex(rows, columns):
        stream = hashlib.shake_128(seed + bytes([column, row])).digest(3 * 320)
        drawn = np.frombuffer(stream, np.uint8).reshape(-1, 3) @ [1, 1 << 8, 1 << 16] % (1 << 23)
        matrix[row, column] = drawn[drawn < Q][:DEGREE]
    return matrix


def sample_in_ball(seed: bytes, weight: int) -> Polynomials:
    """SampleInBall (algorithm 29)."""
    stream = hashlib.shake_256(seed).digest(1024)
    signs, positions = int.from_bytes(stream[:8], "little"), iter(stream[8:])
    challenge = np.zeros(DEGREE, np.int64)
    for count, i in enumerate(range(DEGREE - weight, DEGREE)):
        j = next(position for position in positions if position <= i)
        challenge[i] = challenge[j]
        challenge[j] = -1 if signs >> count & 1 else 1
    return challenge


def use_hints(w: Polynomials, hints: list[list[int]], gamma2: int) -> Polynomials:
    """UseHint (algorithm 40), given the positions of each polynomial's hints."""
    high = (w + gamma2 - 1) // (2 * gamma2)
    steps = np.where(w > high * 2 * gamma2, 1, -1)
    for row, positions in enumerate(hints):
        high[row, positions] += steps[row, positions]
    return high % ((Q - 1) // (2 * gamma2))
