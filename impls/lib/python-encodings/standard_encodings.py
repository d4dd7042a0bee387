"""PKCS#8, SubjectPublicKeyInfo and DER signatures, for code that works on bare numbers."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from asn1crypto import algos, core, keys

_CURVE_NAMES = {
    "p192": "secp192r1",
    "p224": "secp224r1",
    "p256": "secp256r1",
    "p384": "secp384r1",
    "p521": "secp521r1",
}
# RFC 8410: the DER that comes before the 32 bytes of a key.
_ED25519_SECRET = bytes.fromhex("302e020100300506032b657004220420")
_ED25519_PUBLIC = bytes.fromhex("302a300506032b6570032100")


@contextmanager
def _parsing(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ValueError(f"not {what}, or a damaged one") from error


def _ec_algorithm(curve: str) -> dict[str, object]:
    name = _CURVE_NAMES.get(curve, curve)
    return {"algorithm": "ec", "parameters": keys.ECDomainParameters("named", name)}


def _require_curve(found: object, curve: str) -> None:
    if found != _CURVE_NAMES.get(curve, curve):
        raise ValueError(f"the key is on {found}, but the case needs {curve}")


def encode_ec_secret(curve: str, scalar: int, order_size: int) -> bytes:
    key = keys.ECPrivateKey({"version": "ecPrivkeyVer1", "private_key": scalar})
    key.set_key_size(order_size)
    info = {"version": 0, "private_key_algorithm": _ec_algorithm(curve), "private_key": key}
    return bytes(keys.PrivateKeyInfo(info).dump())


def decode_ec_secret(curve: str, encoded: bytes) -> int:
    with _parsing("an elliptic-curve private key"):
        info = keys.PrivateKeyInfo.load(encoded, strict=True)
        found, scalar = info.curve[1], int(info["private_key"].parsed["private_key"].native)
    _require_curve(found, curve)
    return scalar


def encode_ec_public(curve: str, x: int, y: int, field_size: int) -> bytes:
    point = b"\x04" + x.to_bytes(field_size, "big") + y.to_bytes(field_size, "big")
    return bytes(
        keys.PublicKeyInfo({"algorithm": _ec_algorithm(curve), "public_key": point}).dump()
    )


def decode_ec_public(curve: str, encoded: bytes) -> tuple[int, int]:
    with _parsing("an uncompressed elliptic-curve public key"):
        info = keys.PublicKeyInfo.load(encoded, strict=True)
        found, (x, y) = info.curve[1], info["public_key"].to_coords()
    _require_curve(found, curve)
    return x, y


def encode_dsa_signature(r: int, s: int) -> bytes:
    return bytes(algos.DSASignature({"r": r, "s": s}).dump())


def decode_dsa_signature(signature: bytes) -> tuple[int, int] | None:
    """None unless it is the one DER encoding of its two numbers."""
    try:
        parsed = algos.DSASignature.load(signature, strict=True)
        r, s = int(parsed["r"].native), int(parsed["s"].native)
    except (ValueError, TypeError, KeyError):
        return None
    return (r, s) if encode_dsa_signature(r, s) == signature else None


def _after_header(encoded: bytes, header: bytes, what: str) -> bytes:
    if len(encoded) != len(header) + 32 or not encoded.startswith(header):
        raise ValueError(f"not {what}, or a damaged one")
    return encoded[len(header) :]


def encode_ed25519_secret(seed: bytes) -> bytes:
    return _ED25519_SECRET + seed


def decode_ed25519_secret(encoded: bytes) -> bytes:
    return _after_header(encoded, _ED25519_SECRET, "an Ed25519 private key")


def encode_ed25519_public(point: bytes) -> bytes:
    return _ED25519_PUBLIC + point


def decode_ed25519_public(encoded: bytes) -> bytes:
    return _after_header(encoded, _ED25519_PUBLIC, "an Ed25519 public key")


def encode_rsa_public(n: int, e: int) -> bytes:
    key = keys.RSAPublicKey({"modulus": n, "public_exponent": e})
    return bytes(keys.PublicKeyInfo.wrap(key, "rsa").dump())


def decode_rsa_public(encoded: bytes) -> tuple[int, int]:
    with _parsing("an RSA public key"):
        key = keys.PublicKeyInfo.load(encoded, strict=True)["public_key"].parsed.native
        return key["modulus"], key["public_exponent"]


def encode_rsa_secret(n: int, e: int, d: int, primes: list[int]) -> bytes:
    """Without primes, their fields are zeros."""
    p, q = primes[:2] or (0, 0)
    fields = {"modulus": n, "public_exponent": e, "private_exponent": d, "prime1": p, "prime2": q}
    fields |= {"exponent1": p and d % (p - 1), "exponent2": q and d % (q - 1)}
    fields |= {"coefficient": p and pow(q, -1, p), "version": int(len(primes) > 2)}
    others = [
        {"prime": r, "exponent": d % (r - 1), "coefficient": pow(math.prod(primes[:i]), -1, r)}
        for i, r in enumerate(primes[2:], 2)
    ]
    key = keys.RSAPrivateKey({**fields, "other_prime_infos": others or None})
    return bytes(keys.PrivateKeyInfo.wrap(key, "rsa").dump())


def decode_rsa_secret(encoded: bytes) -> tuple[int, int, int, list[int]]:
    with _parsing("an RSA private key"):
        key = keys.PrivateKeyInfo.load(encoded, strict=True)["private_key"].parsed.native
        others = [other["prime"] for other in key["other_prime_infos"] or ()]
        primes = [prime for prime in (key["prime1"], key["prime2"], *others) if prime]
        return key["modulus"], key["public_exponent"], key["private_exponent"], primes


def encode_dsa_domain(p: int, q: int, g: int) -> bytes:
    return bytes(keys.DSAParams({"p": p, "q": q, "g": g}).dump())


def decode_dsa_domain(encoded: bytes) -> tuple[int, int, int] | None:
    try:
        p, q, g = keys.DSAParams.load(encoded, strict=True).native.values()
    except (ValueError, TypeError):
        return None
    return p, q, g


def bare_public_size(encoded: bytes) -> int:
    """The bytes of the BIT STRING in a SubjectPublicKeyInfo."""
    return len(core.Sequence.load(encoded)[1].contents) - 1
