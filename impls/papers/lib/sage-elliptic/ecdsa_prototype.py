"""ECDSA, step by step as in FIPS 186-5, section 6."""

import hashlib
from typing import Any

import standard_encodings as encodings
from curves import Curve
from sage.all import ZZ
from sigbench_driver import Scheme


class Ecdsa(Scheme):
    name = "ecdsa"

    def __init__(self, curve: str, hash: str) -> None:
        super().__init__()
        self.curve_name, self.hash_name = curve, hash
        self.curve = Curve(curve)
        self.order_size = (int(self.curve.n).bit_length() + 7) // 8

    def random_scalar(self) -> Any:
        """In [1, n - 1]. The 64 extra bits make the bias negligible (appendix A.2.1)."""
        drawn = ZZ(int.from_bytes(self.random_bytes(self.order_size + 8), "big"))
        return drawn % (self.curve.n - 1) + 1

    def hash_to_integer(self, message: bytes) -> Any:
        """The leftmost bits of the hash, as many as n has."""
        digest = hashlib.new(self.hash_name, message).digest()
        surplus = max(0, 8 * len(digest) - self.curve.n.nbits())
        return ZZ(int.from_bytes(digest, "big")) >> surplus

    def keygen(self) -> tuple[Any, Any]:
        d = self.random_scalar()
        return d, d * self.curve.G

    def sign(self, secret: Any, message: bytes) -> bytes:
        d, n, G = secret, self.curve.n, self.curve.G
        e = self.hash_to_integer(message)
        while True:
            k = self.random_scalar()
            r = self.curve.coordinates(k * G)[0] % n
            s = k.inverse_mod(n) * (e + r * d) % n
            if r != 0 and s != 0:
                return encodings.encode_dsa_signature(int(r), int(s))

    def verify(self, public: Any, message: bytes, signature: bytes) -> bool:
        Q, n, G = public, self.curve.n, self.curve.G
        r, s = encodings.decode_dsa_signature(signature) or (0, 0)
        if not (0 < r < n and 0 < s < n):
            return False
        e = self.hash_to_integer(message)
        w = ZZ(s).inverse_mod(n)
        R = (e * w % n) * G + (r * w % n) * Q
        return bool(not R.is_zero() and self.curve.coordinates(R)[0] % n == r)

    def load_secret(self, encoded: bytes) -> Any:
        return ZZ(encodings.decode_ec_secret(self.curve_name, encoded))

    def load_public(self, encoded: bytes) -> Any:
        return self.curve.point(*encodings.decode_ec_public(self.curve_name, encoded))

    def save_secret(self, secret: Any) -> bytes:
        return encodings.encode_ec_secret(self.curve_name, int(secret), self.order_size)

    def save_public(self, public: Any) -> bytes:
        x, y = self.curve.coordinates(public)
        return encodings.encode_ec_public(self.curve_name, x, y, self.curve.field_size)

    def bare_public_size(self, public: Any) -> int:
        return 1 + 2 * self.curve.field_size
