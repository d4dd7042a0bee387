"""The hash functions of section 6.5, and the names that the blocks give them."""

import hashlib

from asn1crypto import algos, core, parser

TRAILER_BYTES = {
    **{"ripemd160": 0x31, "sha1": 0x33, "sha256": 0x34, "sha512": 0x35, "sha384": 0x36},
    **{"sha224": 0x38, "mgf1-sha256": 0xF1, "mgf1-sha512": 0xF2, "shake128": 0xF3},
    **{"shake256": 0xF4},
}
OIDS = {
    "ripemd160": "1.3.36.3.2.1",
    "mgf1": "1.2.840.113549.1.1.8",
    "shake128": "2.16.840.1.101.3.4.2.17",
    "shake256": "2.16.840.1.101.3.4.2.18",
}


def compute(name: str, size: int, message: bytes) -> bytes:
    if name.startswith("shake"):
        return (hashlib.shake_128 if name == "shake128" else hashlib.shake_256)(message).digest(
            size
        )
    if not name.startswith("mgf1"):
        return hashlib.new(name, message).digest()
    T, counter = b"", 0
    while len(T) < size:
        T += hashlib.new(name.removeprefix("mgf1-"), message + counter.to_bytes(4, "big")).digest()
        counter += 1
    return T[:size]


def _sequence(*parts: bytes) -> bytes:
    return bytes(parser.emit(0, 1, 16, b"".join(parts)))


def _algorithm(name: str, size: int) -> bytes:
    kind, _, inner = name.partition("-")
    parameter = core.Integer(8 * size) if kind.startswith("shake") else core.Null()
    oid = algos.DigestAlgorithmId(OIDS.get(kind, kind))
    return _sequence(oid.dump(), _algorithm(inner, size) if inner else parameter.dump())


def digest_info_prefix(name: str, size: int) -> bytes:
    return _sequence(_algorithm(name, size), core.OctetString(bytes(size)).dump())[:-size]
