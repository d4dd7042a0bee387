"""The curves of SEC 2 and FIPS 186."""

from typing import Any

from sage.all import GF, ZZ, EllipticCurve

# y² = x³ + ax + b over GF(p), with a base point (x, y) of order n.
PRIME_CURVES = {
    "p192": {
        "p": 2**192 - 2**64 - 1,
        "a": -3,
        "b": 0x64210519E59C80E70FA7E9AB72243049FEB8DEECC146B9B1,
        "x": 0x188DA80EB03090F67CBF20EB43A18800F4FF0AFD82FF1012,
        "y": 0x7192B95FFC8DA78631011ED6B24CDD573F977A11E794811,
        "n": 0xFFFFFFFFFFFFFFFFFFFFFFFF99DEF836146BC9B1B4D22831,
    },
    "p224": {
        "p": 2**224 - 2**96 + 1,
        "a": -3,
        "b": 0xB4050A850C04B3ABF54132565044B0B7D7BFD8BA270B39432355FFB4,
        "x": 0xB70E0CBD6BB4BF7F321390B94A03C1D356C21122343280D6115C1D21,
        "y": 0xBD376388B5F723FB4C22DFE6CD4375A05A07476444D5819985007E34,
        "n": 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFF16A2E0B8F03E13DD29455C5C2A3D,
    },
    "p256": {
        "p": 2**256 - 2**224 + 2**192 + 2**96 - 1,
        "a": -3,
        "b": 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B,
        "x": 0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
        "y": 0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
        "n": 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
    },
    "p384": {
        "p": 2**384 - 2**128 - 2**96 + 2**32 - 1,
        "a": -3,
        "b": int(
            "B3312FA7E23EE7E4988E056BE3F82D19181D9C6EFE8141120314088F5013875AC6"
            "56398D8A2ED19D2A85C8EDD3EC2AEF",
            16,
        ),
        "x": int(
            "AA87CA22BE8B05378EB1C71EF320AD746E1D3B628BA79B9859F741E082542A3855"
            "02F25DBF55296C3A545E3872760AB7",
            16,
        ),
        "y": int(
            "3617DE4A96262C6F5D9E98BF9292DC29F8F41DBD289A147CE9DA3113B5F0B8C00A"
            "60B1CE1D7E819D7A431D7C90EA0E5F",
            16,
        ),
        "n": int(
            "FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFC7634D81F4372DDF58"
            "1A0DB248B0A77AECEC196ACCC52973",
            16,
        ),
    },
    "p521": {
        "p": 2**521 - 1,
        "a": -3,
        "b": int(
            "51953EB9618E1C9A1F929A21A0B68540EEA2DA725B99B315F3B8B489918EF109E1"
            "56193951EC7E937B1652C0BD3BB1BF073573DF883D2C34F1EF451FD46B503F00",
            16,
        ),
        "x": int(
            "C6858E06B70404E9CD9E3ECB662395B4429C648139053FB521F828AF606B4D3DBA"
            "A14B5E77EFE75928FE1DC127A2FFA8DE3348B3C1856A429BF97E7E31C2E5BD66",
            16,
        ),
        "y": int(
            "11839296A789A3BC0045C8A5FB42C7D1BD998F54449579B446817AFBD17273E662"
            "C97EE72995EF42640C550B9013FAD0761353C7086A272C24088BE94769FD16650",
            16,
        ),
        "n": int(
            "1FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"
            "A51868783BF2F966B7FCC0148F709A5D03BB5C9B8899C47AEBB6FB71E91386409",
            16,
        ),
    },
    "secp256k1": {
        "p": 2**256 - 2**32 - 977,
        "a": 0,
        "b": 0x7,
        "x": 0x79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798,
        "y": 0x483ADA7726A3C4655DA4FBFC0E1108A8FD17B448A68554199C47D08FFB10D4B8,
        "n": 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141,
    },
}

# y² + xy = x³ + ax² + 1 over GF(2)[t] modulo f, whose coefficients are the bits of a number.
KOBLITZ_CURVES = {
    "sect163k1": {
        "f": 2**163 + 2**7 + 2**6 + 2**3 + 1,
        "a": 1,
        "x": 0x2FE13C0537BBC11ACAA07D793DE4E6D5E5C94EEE8,
        "y": 0x289070FB05D38FF58321F2E800536D538CCDAA3D9,
        "n": 0x4000000000000000000020108A2E0CC0D99F8A5EF,
    },
    "sect233k1": {
        "f": 2**233 + 2**74 + 1,
        "a": 0,
        "x": 0x17232BA853A7E731AF129F22FF4149563A419C26BF50A4C9D6EEFAD6126,
        "y": 0x1DB537DECE819B7F70F555A67C427A8CD9BF18AEB9B56E0C11056FAE6A3,
        "n": 0x8000000000000000000000000000069D5BB915BCD46EFB1AD5F173ABDF,
    },
}


class Curve:
    """A curve with its base point G of order n. Coordinates come and go as integers."""

    def __init__(self, name: str) -> None:
        self.binary = name in KOBLITZ_CURVES
        numbers = (KOBLITZ_CURVES if self.binary else PRIME_CURVES)[name]
        if self.binary:
            modulus = GF(2)["t"](ZZ(numbers["f"]).bits())
            self.field = GF(2 ** modulus.degree(), "t", modulus=modulus)
            self.points = EllipticCurve(self.field, [1, numbers["a"], 0, 0, 1])
        else:
            self.field = GF(numbers["p"], proof=False)
            self.points = EllipticCurve(self.field, [numbers["a"], numbers["b"]])
        self.field_size = (int(self.field.order() - 1).bit_length() + 7) // 8
        self.n = ZZ(numbers["n"])
        self.G = self.point(numbers["x"], numbers["y"])

    def point(self, x: int, y: int) -> Any:
        if max(x, y) < self.field.order():
            element = self.field.from_integer if self.binary else self.field
            if self.points.is_on_curve(element(x), element(y)):
                return self.points(element(x), element(y))
        raise ValueError("the point is not on the curve")

    def coordinates(self, point: Any) -> tuple[int, int]:
        x, y = (int(c.to_integer() if self.binary else c) for c in point.xy())
        return x, y
