"""Valid inputs, damaged so that they get past a parser's first checks."""

import copy

EDGE_BYTES = (0, 1, 2, 0x30, 0x7F, 0x80, 0x81, 0x82, 0x84, 0xFE, 0xFF)
EDGE_NUMBERS = (-(1 << 63), -1, 0, 1, 2, 3, 7, 64, 255, 4097, 1 << 16, 1 << 31, 1 << 32, 1 << 62)
ODD_VALUES = (
    *(None, True, 0.5, "", "0", "zz", "é" * 300, "%s%n", "00" * 5000),
    *([], {}, [[]], [0] * 70, [512] * 40, {"file": ""}, {"scheme": "ed25519"}),
)


def _position(rng, size):
    """Pick an offset, mostly near an end, where lengths and tags are."""
    near = rng.randrange(min(size, 24) or 1)
    return max(0, rng.choice((near, size - 1 - near, rng.randrange(size or 1))))


def damaged(rng, valid):
    data = bytearray(valid)
    while data == valid or rng.random() < 0.35:
        at, span = _position(rng, len(data)), rng.choice((1, 1, 2, 4, 8, 32, 64, 128, 1024))
        other, piece = _position(rng, len(data)), data[at : at + span]
        data[at : at + len(piece)] = rng.choice(
            (
                bytes(byte ^ 1 << rng.randrange(8) for byte in piece[:1]) + piece[1:],
                bytes((byte + rng.choice((-1, 1))) % 256 for byte in piece[:1]) + piece[1:],
                bytes([rng.choice(EDGE_BYTES)]) + piece[1:],
                bytes([rng.choice((0, 0xFF))]) * len(piece),
                rng.randbytes(len(piece)),
                data[other : other + span].ljust(len(piece), b"\0")[: len(piece)],
                rng.choice((b"", piece * 2, rng.randbytes(span) + piece)),
            )
        )
        if rng.random() < 0.05:
            del data[at:]
    return bytes(data)


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def with_odd_value(rng, valid):
    """Copy a JSON value, with one part dropped, slightly changed or replaced."""
    value = copy.deepcopy(valid)
    places = list(_places(value))
    holder, key = rng.choice(places)
    elsewhere, other = rng.choice(places)
    old = holder[key]
    nudged = rng.choice((old + 1, old - 1, old * 2, old // 2)) if type(old) is int else [old]
    odd = (nudged, rng.choice(EDGE_NUMBERS), rng.choice(ODD_VALUES), elsewhere[other])
    holder[key] = copy.deepcopy(rng.choice(odd))
    if rng.random() < 0.1:
        del holder[key]
    return value
