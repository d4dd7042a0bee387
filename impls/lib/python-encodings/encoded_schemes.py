"""What the drivers of Python libraries share: standard encodings around a library's own keys."""

import hashlib
from typing import Any

import standard_encodings as encodings
from sigbench_driver import Scheme


class LibraryEd25519(Scheme):
    """A library's keys are made from, and turned into, their 32 bytes."""

    name = "ed25519"
    follows_seed = False

    def secret_from(self, seed: bytes) -> Any:
        raise NotImplementedError

    def public_from(self, point: bytes) -> Any:
        raise NotImplementedError

    def raw(self, key: Any) -> bytes:
        return bytes(key)[:32]

    def load_secret(self, encoded: bytes) -> Any:
        return self.secret_from(encodings.decode_ed25519_secret(encoded))

    def load_public(self, encoded: bytes) -> Any:
        return self.public_from(encodings.decode_ed25519_public(encoded))

    def save_secret(self, secret: Any) -> bytes:
        return encodings.encode_ed25519_secret(self.raw(secret))

    def save_public(self, public: Any) -> bytes:
        return encodings.encode_ed25519_public(self.raw(public))

    def bare_public_size(self, public: Any) -> int:
        return len(self.raw(public))


class LibraryEcdsa(Scheme):
    name = "ecdsa"
    follows_seed = False

    def __init__(self, curve: str, hash: str, bits: int) -> None:
        super().__init__()
        self.curve_name, self.hash = curve, getattr(hashlib, hash)
        # On all the prime curves, the field and the order have as many bytes.
        self.size = (bits + 7) // 8

    def bare_public_size(self, public: Any) -> int:
        return 1 + 2 * self.size
