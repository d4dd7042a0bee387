"""The encodings of Lamport's keys (docs/survey.md), for the Python and the Sage."""

import hashlib

from sigbench_driver import Scheme

UNUSED, USED = b"\0", b"\1"

# One pair for each bit of a digest. A secret key that has signed is an empty list.
Pairs = list[tuple[bytes, bytes]]


class LamportKeys(Scheme):
    name = "lamport"

    def __init__(self, hash: str) -> None:
        super().__init__()
        self.hash = getattr(hashlib, hash)
        self.size: int = self.hash().digest_size
        self.bits = 8 * self.size

    def split(self, encoded: bytes) -> list[bytes]:
        return [encoded[start : start + self.size] for start in range(0, len(encoded), self.size)]

    def _pairs(self, encoded: bytes, half: str) -> Pairs:
        if len(encoded) != 2 * self.bits * self.size:
            raise ValueError(f"not a Lamport {half} key for {self.hash().name}, or a damaged one")
        elements = self.split(encoded)
        return list(zip(elements[::2], elements[1::2], strict=True))

    def signatures_left(self, secret: Pairs) -> int:
        return 1 if secret else 0

    def load_secret(self, encoded: bytes) -> Pairs:
        if encoded == USED:
            return []
        return self._pairs(encoded[1:] if encoded.startswith(UNUSED) else b"", "private")

    def load_public(self, encoded: bytes) -> Pairs:
        return self._pairs(encoded, "public")

    def save_secret(self, secret: Pairs) -> bytes:
        return UNUSED + self.save_public(secret) if secret else USED

    def save_public(self, public: Pairs) -> bytes:
        return b"".join(zero + one for zero, one in public)
