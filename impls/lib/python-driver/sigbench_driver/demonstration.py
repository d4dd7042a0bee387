"""Attacks, which end with a signature that their victim never made."""

from collections.abc import Iterable, Sequence
from typing import Any

from .blocks import join_blocks, split_blocks
from .scheme import Scheme


class Demonstration(Scheme):
    """On a key of its own. Its `verifier` judges."""

    extra_operations = ("demonstrate",)
    target = b"The victim never signed this."

    def __init__(self, **parameters: Any) -> None:
        super().__init__(**parameters)
        self._signed: set[bytes] = set()

    def demonstrate(self) -> dict[str, bytes]:
        """Return self.forgery(...)."""
        raise NotImplementedError

    def ask_victim(self, message: bytes) -> bytes:
        """Call this for everything that the victim signs."""
        self._signed.add(message)
        self.counts["signatures seen"] += 1
        return message

    def forgery(self, public_key: bytes, message: bytes, signature: bytes) -> dict[str, bytes]:
        if message in self._signed:
            raise ValueError("the victim signed this message, so it is no forgery")
        return {"public_key": public_key, "message": message, "signature": signature}


class Attack(Scheme):
    """A demonstration against another driver, its `victim`, which signs and judges."""

    extra_operations = ("forge",)

    def forgeries(
        self, public_key: bytes, signed: Sequence[tuple[bytes, bytes]], targets: list[bytes]
    ) -> Iterable[bytes]:
        """From messages with their signatures, a try at a signature for each target."""
        raise NotImplementedError

    def forge(
        self, public_key: bytes, messages: bytes, signatures: bytes, targets: bytes
    ) -> dict[str, bytes]:
        signed = list(zip(split_blocks(messages), split_blocks(signatures), strict=True))
        return {
            "signatures": join_blocks(
                self.forgeries(public_key, signed, list(split_blocks(targets)))
            )
        }
