"""Shoup's masked chain, over the compression functions of FIPS 180-4."""

import struct

from sage.all import ZZ, primes_first_n

WORD = 2**32 - 1
K1 = [int((ZZ(n) << 60).isqrt()) for n in (2, 3, 5, 10)]
K256 = [int((p << 96).nth_root(3, truncate_mode=True)[0]) & WORD for p in primes_first_n(64)]


def rotr(x: int, n: int) -> int:
    return (x >> n | x << 32 - n) & WORD


def sha1_rounds(H: tuple[int, ...], W: list[int]) -> tuple[int, ...]:
    a, b, c, d, e = H
    for t in range(80):
        W.append(rotr(W[-3] ^ W[-8] ^ W[-14] ^ W[-16], 31))
        f = (b & c ^ ~b & d, b ^ c ^ d, b & c ^ b & d ^ c & d, b ^ c ^ d)[t // 20]
        a, b, c, d, e = (rotr(a, 27) + f + e + K1[t // 20] + W[t]) & WORD, a, rotr(b, 2), c, d
    return a, b, c, d, e


def sha256_rounds(H: tuple[int, ...], W: list[int]) -> tuple[int, ...]:
    a, b, c, d, e, f, g, h = H
    for t in range(64):
        s0 = rotr(W[-15], 7) ^ rotr(W[-15], 18) ^ W[-15] >> 3
        s1 = rotr(W[-2], 17) ^ rotr(W[-2], 19) ^ W[-2] >> 10
        W.append((s1 + W[-7] + s0 + W[-16]) & WORD)
        T1 = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + (e & f ^ ~e & g) + K256[t] + W[t]
        T2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = (T1 + T2) & WORD, a, b, c, (d + T1) & WORD, e, f, g
    return a, b, c, d, e, f, g, h


def compress(chain: bytes, block: bytes) -> bytes:
    layout = f">{len(chain) // 4}I"
    H = struct.unpack(layout, chain)
    rounds = sha1_rounds if len(chain) == 20 else sha256_rounds
    mixed = rounds(H, list(struct.unpack(">16I", block)))
    return struct.pack(layout, *((x + y) & WORD for x, y in zip(H, mixed, strict=True)))


def masked(data: bytes, mask: bytes) -> bytes:
    return bytes(x ^ y for x, y in zip(data.ljust(len(mask), b"\0"), mask, strict=True))


def key_size(size: int, message_size: int) -> int:
    return 128 + size * (1 + (-(-message_size // 64)).bit_length())


def universal_hash(size: int, key: bytes, m: bytes) -> bytes:
    last_mask, *M = (key[start : start + size] for start in range(128, len(key), size))
    h = bytes(size)
    for i, start in enumerate(range(0, len(m), 64), 1):
        h = compress(masked(h, M[ZZ(i).valuation(2)]), masked(m[start : start + 64], key[:64]))
    return compress(masked(h, last_mask), masked(len(m).to_bytes(8, "big"), key[64:128]))
