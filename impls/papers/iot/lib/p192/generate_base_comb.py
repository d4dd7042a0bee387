"""Prints the curve's constants, and the comb of its base point G, as C.

Entry i of half h is the sum over the teeth t = 0 to 7 of ±2^(96 h + 12 t) G. The sign is plus
where bit t of 128 + i is set.
"""

P = 2**192 - 2**64 - 1
B = 0x64210519E59C80E70FA7E9AB72243049FEB8DEECC146B9B1
G = (
    0x188DA80EB03090F67CBF20EB43A18800F4FF0AFD82FF1012,
    0x07192B95FFC8DA78631011ED6B24CDD573F977A11E794811,
)


def add(left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    (x, y), (u, v) = left, right
    slope = (3 * x * x - 3) * pow(2 * y, -1, P) if x == u else (v - y) * pow(u - x, -1, P)
    w = (slope * slope - x - u) % P
    return w, (slope * (x - w) - y) % P


def print_array(name: str, numbers: list[int]) -> None:
    octets = ",".join(str(octet) for number in numbers for octet in number.to_bytes(24, "big"))
    print(f"const uint8_t {name}[] IN_FLASH = {{{octets}}};")


powers = [G]
while len(powers) < 192:
    powers.append(add(powers[-1], powers[-1]))
comb = []
for half in (powers[:96], powers[96:]):
    *teeth, top = half[::12]
    entries = [top]
    for x, y in teeth:
        entries = [add(entry, (x, sign * y % P)) for sign in (-1, 1) for entry in entries]
    comb += [coordinate for entry in entries for coordinate in entry]

print('#include "device.h"')
print_array("curve_constants", [B, *G])
print_array("base_comb_table", comb)
