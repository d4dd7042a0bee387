"""Prints the constants of SHA-256 and the S-box of AES as C, from their definitions."""


def fraction_of_root(number: int, degree: int) -> int:
    """Its first 32 bits."""
    root = 0
    for bit in reversed(range(40)):
        if (root | 1 << bit) ** degree <= number << 32 * degree:
            root |= 1 << bit
    return root % 2**32


def substitute(inverse: int) -> int:
    spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
    return (spread ^ spread >> 8 ^ 0x63) % 256


primes = [n for n in range(2, 312) if all(n % d for d in range(2, n))]
# The powers of x + 1 are all of the field's nonzero elements.
powers = [1]
while len(powers) < 255:
    powers.append(powers[-1] ^ powers[-1] << 1 ^ 0x11B * (powers[-1] >> 7))
inverses = {power: powers[-exponent] for exponent, power in enumerate(powers)}

print('#include "device.h"')
for declaration, values in (
    ("uint32_t sha256_start", [fraction_of_root(prime, 2) for prime in primes[:8]]),
    ("uint32_t sha256_rounds", [fraction_of_root(prime, 3) for prime in primes]),
    ("uint8_t aes_box", [substitute(inverses.get(byte, 0)) for byte in range(256)]),
):
    print(f"const {declaration}[] IN_FLASH = {{{','.join(map(hex, values))}}};")
