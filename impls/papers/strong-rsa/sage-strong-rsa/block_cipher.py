"""AES-256, after FIPS 197."""

from sage.crypto.sboxes import AES

S = [int(value) for value in AES]


def xtime(byte: int) -> int:
    return (byte << 1 ^ 0x11B * (byte >> 7)) & 0xFF


def xor(left: list[int], right: list[int]) -> list[int]:
    return [x ^ y for x, y in zip(left, right, strict=True)]


def expand(key: bytes) -> list[int]:
    w = list(key)
    for i in range(8, 60):
        word = w[-4:]
        if i % 8 == 0:
            word = xor([S[byte] for byte in word[1:] + word[:1]], [1 << i // 8 - 1, 0, 0, 0])
        elif i % 8 == 4:
            word = [S[byte] for byte in word]
        w += xor(w[-32:-28], word)
    return w


def aes256(key: bytes, block: bytes) -> bytes:
    w = expand(key)
    state = xor(list(block), w[:16])
    for number in range(1, 15):
        state = [S[state[5 * i % 16]] for i in range(16)]
        if number < 14:
            columns = [state[start : start + 4] * 2 for start in range(0, 16, 4)]
            state = [
                xtime(c[r] ^ c[r + 1]) ^ c[r + 1] ^ c[r + 2] ^ c[r + 3]
                for c in columns
                for r in range(4)
            ]
        state = xor(state, w[16 * number : 16 * number + 16])
    return bytes(state)
