"""Small verifiers that share no code with sigbench. Each has the one fault that it is asked for."""

import hashlib
from functools import cache

P = 2**256 - 2**224 + 2**192 + 2**96 - 1
N = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
G = (
    0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
    0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
)


@cache
def _multiply(add, scalar, point, identity):
    result = identity
    for bit in f"{scalar:b}":
        result = add(result, result)
        if bit == "1":
            result = add(result, point)
    return result


def _add(a, b):
    if a is None or b is None:
        return a or b
    if a[0] == b[0] and a != b:
        return None
    rise, run = (3 * a[0] ** 2 - 3, 2 * a[1]) if a == b else (b[1] - a[1], b[0] - a[0])
    slope = rise * pow(run, -1, P)
    x = (slope**2 - a[0] - b[0]) % P
    return x, (slope * (a[0] - x) - a[1]) % P


def _ecdsa(public, message, r, s, fault):
    in_range = {
        "no range": True,
        "no upper bound": r % N and s % N and min(r, s) > 0,
        "s above 1": 0 < r < N and 1 < s < N,
        "s below n - 1": 0 < r < N and 0 < s < N - 1,
        "low s": 0 < r < N and 0 < 2 * s < N,
    }.get(fault, 0 < r < N and 0 < s < N)
    if not in_range:
        return False
    key = int.from_bytes(public[1:33]), int.from_bytes(public[33:])
    e, w = int.from_bytes(hashlib.sha256(message).digest()), pow(s, N - 2, N)
    first, second = _multiply(_add, e * w % N, G, None), _multiply(_add, r * w % N, key, None)
    if fault == "no doubling" and first == second:
        return False
    point = _add(first, second)
    if point is None:
        return fault == "infinity" or (fault == "no range" and r % N == 0)
    if fault == "x not reduced":
        return point[0] == r
    return (point[0] % N - r % N) % (2**128 if fault == "half of r" else N) == 0


def ecdsa_raw(public, message, signature, fault):
    r, s = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
    return len(signature) == 64 and _ecdsa(public, message, r, s, fault)


def _header(data):
    """Return the length in an element's header, and what follows the header."""
    if data[1] < 128:
        return data[1], data[2:]
    return int.from_bytes(data[2 : data[1] - 126]), data[data[1] - 126 :]


def loose_pair(signature):
    """Read two numbers, whatever the tags, the signs and the sequence's length say."""
    try:
        r_size, rest = _header(_header(signature)[1])
        s_size, last = _header(rest[r_size:])
    except IndexError:
        return 0, 1
    return int.from_bytes(rest[:r_size]), int.from_bytes(last[:s_size])


def ecdsa_der(public, message, signature, fault):
    r, s = loose_pair(signature)
    numbers = [n.to_bytes(n.bit_length() // 8 + 1) for n in (r, s)]
    both = b"".join(bytes([2, len(n)]) + n for n in numbers)
    is_strict = signature == bytes([0x30, len(both)]) + both
    return (is_strict or fault == "loose") and _ecdsa(public, message, r, s, fault)


F = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, F)


def _edwards_add(a, b):
    """Add two points in projective coordinates."""
    (x1, y1, z1), (x2, y2, z2) = a, b
    z, t = z1 * z2 % F, D * x1 * x2 * y1 * y2 % F
    minus, plus = z * z - t, z * z + t
    return z * minus * (x1 * y2 + x2 * y1) % F, z * plus * (y1 * y2 + x1 * x2) % F, minus * plus % F


def _edwards_point(encoded, loose=False):
    odd, y = divmod(int.from_bytes(encoded, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, F) % F
    x = pow(square, (F + 3) // 8, F)
    x = x if x * x % F == square else x * pow(2, (F - 1) // 4, F) % F
    if x * x % F != square or (not loose and (y >= F or (x == 0 and odd))):
        return None
    return x if x % 2 == odd else -x % F, y % F, 1


def ed25519(public, message, signature, fault):
    if fault == "any length":
        signature = signature[:64].ljust(64, b"\0")
    r, s = (
        _edwards_point(signature[:32], fault == "loose R"),
        int.from_bytes(signature[32:], "little"),
    )
    s %= 2**255 if fault == "top bit masked" else 2**256
    if len(signature) != 64 or r is None or (s >= L and fault != "no range"):
        return False
    k = int.from_bytes(hashlib.sha512(signature[:32] + public + message).digest(), "little")
    base = _edwards_point((4 * pow(5, -1, F) % F).to_bytes(32, "little"))
    x, y, z = _edwards_add(
        _multiply(_edwards_add, s, base, (0, 1, 1)),
        _multiply(_edwards_add, -k % L, _edwards_point(public), (0, 1, 1)),
    )
    return y == r[1] * z % F and (fault == "only y" or x == r[0] * z % F)


def _rsa_block(modulus, signature, fault):
    """Open a signature under a key of 1024 bits with e = 3."""
    n, s = int.from_bytes(modulus), int.from_bytes(signature)
    if (s >= n and fault != "no range") or (len(signature) != 128 and fault != "any length"):
        return bytes(128)
    return pow(s, 3, n).to_bytes(128)


def pkcs1(public, message, signature, fault):
    block, digest = _rsa_block(public, signature, fault), hashlib.sha256(message).digest()
    expected = bytes.fromhex("3031300d060960864801650304020105000420") + digest
    padding, _, info = block[2:].partition(b"\0")
    if block[:2] != b"\0\1" or (padding.strip(b"\xff") and fault != "any padding"):
        return False
    if fault == "only the hash":
        return info.endswith(digest)
    return info.startswith(expected) if fault == "trailing bytes" else info == expected


def pss(public, message, signature, fault):
    block = _rsa_block(public, signature, fault)
    if (block[-1] != 0xBC and fault != "any trailer") or (
        block[0] > 127 and fault != "any top bit"
    ):
        return False
    digest = block[95:127]
    mask = b"".join(hashlib.sha256(digest + i.to_bytes(4)).digest() for i in range(3))[:95]
    data = ((int.from_bytes(block[:95]) ^ int.from_bytes(mask)) % 2**759).to_bytes(95)
    if data[:63] != bytes(62) + b"\1" and fault != "any padding":
        return False
    expected = hashlib.sha256(bytes(8) + hashlib.sha256(message).digest() + data[63:]).digest()
    return digest[:16] == expected[:16] if fault == "half of the hash" else digest == expected
