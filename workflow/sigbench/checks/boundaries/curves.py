"""The curves of ECDSA (SP 800-186 and SEC 2), and the encodings of their points (SEC 1, 2.3.3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from cryptography.hazmat.primitives.asymmetric import ec

from . import der

Point = tuple[int, int]

_EC_PUBLIC_KEY = der.element(der.IDENTIFIER, bytes.fromhex("2a8648ce3d0201"))


@dataclass(frozen=True)
class Curve:
    title: str
    # The contents of its object identifier, in hexadecimal.
    identifier: str
    field_bytes: int
    order: int
    # cryptography's class for a prime curve. It has no binary curves, so of those only the base
    # point is known here.
    library: type[ec.EllipticCurve] | None = None
    base_point: Point = (0, 0)

    def multiple(self, scalar: int) -> Point:
        """Multiply the base point. On a binary curve, the scalar must be 1."""
        return _multiple(self, scalar)

    @property
    def prime(self) -> int:
        """The field's size, which is the sum of the y coordinates of G and -G."""
        return self.multiple(1)[1] + self.multiple(self.order - 1)[1]

    def add(self, first: Point, second: Point) -> Point:
        """Add two points of a prime curve that differ in x."""
        (x1, y1), (x2, y2), p = first, second, self.prime
        slope = (y2 - y1) * pow(x2 - x1, -1, p)
        x = (slope * slope - x1 - x2) % p
        return x, (slope * (x1 - x) - y1) % p

    def decode(self, encoded: bytes) -> Point | None:
        """Decode a point. Return None if it is malformed, or is not on a prime curve."""
        size = self.field_bytes
        if self.library is None:
            if len(encoded) != 1 + 2 * size:
                return None
            return int.from_bytes(encoded[1 : 1 + size]), int.from_bytes(encoded[1 + size :])
        try:
            key = ec.EllipticCurvePublicKey.from_encoded_point(self.library(), encoded)
        except ValueError:
            return None
        numbers = key.public_numbers()
        return numbers.x, numbers.y

    def first_point_from(self, x: int) -> Point:
        """Return the point of a prime curve with the least x coordinate from `x` upwards."""
        while (point := self.decode(b"\x02" + x.to_bytes(self.field_bytes))) is None:
            x += 1
        return point


@lru_cache(maxsize=64)
def _multiple(curve: Curve, scalar: int) -> Point:
    if curve.library is None:
        assert scalar == 1
        return curve.base_point
    numbers = ec.derive_private_key(scalar, curve.library()).public_key().public_numbers()
    return numbers.x, numbers.y


CURVES = (
    Curve("P-192", "2a8648ce3d030101", 24, 2**192 - 0x662107C9EB94364E4B2DD7CF, ec.SECP192R1),
    Curve("P-224", "2b81040021", 28, 2**224 - 0xE95D1F470FC1EC22D6BAA3A3D5C3, ec.SECP224R1),
    Curve(
        "P-256",
        "2a8648ce3d030107",
        32,
        2**256 - 2**224 + 2**192 - 0x4319055258E8617B0C46353D039CDAAF,
        ec.SECP256R1,
    ),
    Curve(
        "P-384",
        "2b81040022",
        48,
        2**384 - 0x389CB27E0BC8D220A7E5F24DB74F58851313E695333AD68D,
        ec.SECP384R1,
    ),
    Curve(
        "P-521",
        "2b81040023",
        66,
        2**521 - 0x5AE79787C40D069948033FEB708F65A2FC44A36477663B851449048E16EC79BF7,
        ec.SECP521R1,
    ),
    Curve(
        "secp256k1", "2b8104000a", 32, 2**256 - 0x14551231950B75FC4402DA1732FC9BEBF, ec.SECP256K1
    ),
    Curve(
        "sect163k1",
        "2b81040001",
        21,
        2**162 + 0x20108A2E0CC0D99F8A5EF,
        base_point=(
            0x2FE13C0537BBC11ACAA07D793DE4E6D5E5C94EEE8,
            0x289070FB05D38FF58321F2E800536D538CCDAA3D9,
        ),
    ),
    Curve(
        "sect233k1",
        "2b8104001a",
        30,
        2**231 + 0x69D5BB915BCD46EFB1AD5F173ABDF,
        base_point=(
            0x17232BA853A7E731AF129F22FF4149563A419C26BF50A4C9D6EEFAD6126,
            0x1DB537DECE819B7F70F555A67C427A8CD9BF18AEB9B56E0C11056FAE6A3,
        ),
    ),
)


@dataclass(frozen=True)
class KeyFormat:
    """How an implementation writes a point as a public key."""

    curve: Curve
    # What precedes the point: nothing, or the start of a SubjectPublicKeyInfo.
    header: bytes
    is_compressed: bool = False
    # False for the two coordinates alone, without the byte 4 before them.
    has_tag: bool = True

    def write(self, point: Point) -> bytes:
        x, y = (coordinate.to_bytes(self.curve.field_bytes) for coordinate in point)
        if self.is_compressed:
            return self.header + bytes([2 + point[1] % 2]) + x
        return self.header + (b"\x04" if self.has_tag else b"") + x + y

    def read(self, public: bytes) -> Point | None:
        if len(public) != len(self.write((0, 0))) or not public.startswith(self.header):
            return None
        return self.curve.decode(public[len(self.header) :] if self.has_tag else b"\x04" + public)


def key_formats(curve: Curve) -> Iterator[KeyFormat]:
    """Yield the formats to try. A binary curve is recognised only by its identifier."""
    algorithm = _EC_PUBLIC_KEY + der.element(der.IDENTIFIER, bytes.fromhex(curve.identifier))
    yield KeyFormat(curve, der.key_header(algorithm, 1 + 2 * curve.field_bytes))
    if curve.library:
        yield KeyFormat(curve, der.key_header(algorithm, 1 + curve.field_bytes), is_compressed=True)
        yield KeyFormat(curve, b"")
        yield KeyFormat(curve, b"", is_compressed=True)
        yield KeyFormat(curve, b"", has_tag=False)
