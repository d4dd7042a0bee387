"""The little DER (ITU-T X.690) that the cases need, and the loose forms that no library writes."""

from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature

INTEGER, BIT_STRING, OCTET_STRING, NULL, IDENTIFIER, SEQUENCE = 2, 3, 4, 5, 6, 0x30


def element(tag: int, *parts: bytes) -> bytes:
    contents = b"".join(parts)
    if len(contents) < 0x80:
        return bytes([tag, len(contents)]) + contents
    length = len(contents).to_bytes((len(contents).bit_length() + 7) // 8)
    return bytes([tag, 0x80 + len(length)]) + length + contents


def _integer_contents(number: int) -> bytes:
    return number.to_bytes(max(number, ~number).bit_length() // 8 + 1, signed=True)


def integer(number: int) -> bytes:
    return element(INTEGER, _integer_contents(number))


def pair(first: int, second: int) -> bytes:
    return element(SEQUENCE, integer(first), integer(second))


def read_pair(encoded: bytes) -> tuple[int, int] | None:
    """Decode a sequence of two integers. Return None if it is anything else, or is not DER."""
    try:
        first, second = decode_dss_signature(encoded)
    except ValueError:
        return None
    return first, second


def contents_of(encoded: bytes) -> list[bytes]:
    """Return the contents of each element in a row of elements, without testing their encoding."""
    found = []
    while len(encoded) >= 2:
        start = 2 + max(0, encoded[1] - 0x80)
        end = start + (int.from_bytes(encoded[2:start]) if start > 2 else encoded[1])
        found.append(encoded[start:end])
        encoded = encoded[end:]
    return found


def key_header(algorithm: bytes, key_bytes: int) -> bytes:
    """Return what precedes a key of this size in a SubjectPublicKeyInfo (RFC 5280, 4.1)."""
    key = element(BIT_STRING, bytes(1 + key_bytes))
    return element(SEQUENCE, element(SEQUENCE, algorithm), key)[:-key_bytes]


def _with_long_length(tag: int, contents: bytes, length_bytes: int) -> bytes:
    return bytes([tag, 0x80 + length_bytes]) + len(contents).to_bytes(length_bytes) + contents


def loose_pairs(r: int, s: int) -> dict[str, bytes]:
    """Encode (r, s) in ways that DER forbids, and that a lax parser reads as (r, s)."""
    both = integer(r) + integer(s)
    shortest_long_form = 1 if len(both) < 0x80 else 2
    loose = {
        "a sequence length in too many bytes": _with_long_length(
            SEQUENCE, both, shortest_long_form
        ),
        "a sequence length with leading zeros": _with_long_length(SEQUENCE, both, 4),
        "an indefinite length": bytes([SEQUENCE, 0x80]) + both + bytes(2),
        "a sequence length that is too small": element(SEQUENCE, both[:-1]) + both[-1:],
        "a sequence length that is too large": element(SEQUENCE, both, bytes(1))[:-1],
        "a sequence length of 2^32 - 1": bytes([SEQUENCE, 0x84]) + b"\xff" * 4 + both,
        "a set in place of the sequence": element(SEQUENCE + 1, both),
        "a byte after the sequence": pair(r, s) + bytes(1),
        "a third element in the sequence": element(SEQUENCE, both, element(NULL)),
    }
    for name, number in (("r", r), ("s", s)):
        contents = _integer_contents(number)
        forms = {
            f"{name} with a leading zero": element(INTEGER, bytes(1), contents),
            f"{name} with its length in too many bytes": _with_long_length(INTEGER, contents, 1),
            f"{name} with another tag": element(OCTET_STRING, contents),
        }
        if contents[0] == 0:
            forms[f"{name} without its sign byte"] = element(INTEGER, contents[1:])
        for description, form in forms.items():
            parts = (form, integer(s)) if name == "r" else (integer(r), form)
            loose[description] = element(SEQUENCE, *parts)
    return loose


def broken_pairs(r: int) -> dict[str, bytes]:
    """Return encodings that hold no two integers, and that a careless parser reads beyond."""
    return {
        "only a tag": bytes([SEQUENCE]),
        "an empty sequence": element(SEQUENCE),
        "a sequence without s": element(SEQUENCE, integer(r)),
        "integers of no bytes": element(SEQUENCE, element(INTEGER), element(INTEGER)),
        "a length that is cut short": bytes([SEQUENCE, 0x84, 0]),
        "s with a length past the end": element(SEQUENCE, integer(r), bytes([INTEGER, 0x7F, 1])),
    }
