"""What a Python or Sage scheme offers to the driver."""

import hashlib
import itertools
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar


@dataclass
class Signed:
    """A signature that comes with more than its bytes."""

    signature: bytes
    period: int | None = None
    # With message recovery: the part of the message that the signature does not hold.
    message: bytes | None = None


@dataclass
class Verdict:
    """A verdict that comes with a period, or with the whole recovered message."""

    valid: bool
    period: int | None = None
    message: bytes | None = None


def as_bytes(value: Any, what: str) -> bytes:
    if not (isinstance(value, bytearray | bytes) or hasattr(value, "__bytes__")):
        raise ValueError(
            f"{what} must be bytes, not {type(value).__name__}; a prototype without encodings "
            "has `encoding: none` in impl.yaml"
        )
    return bytes(value)


class Scheme:
    """Write keygen, sign and verify. Keys that are not bytes also need load_* and save_*.

    Raise ValueError to refuse an input with a plain message. A malformed signature is no
    error: it is invalid.
    """

    name: ClassVar[str]
    # Methods that are operations too, such as "derive". Each takes its inputs by name, with
    # secret_key and public_key parsed, and returns a dictionary of outputs.
    extra_operations: ClassVar[tuple[str, ...]] = ()
    # Whether all randomness comes from self.random_bytes, so that a seed repeats it.
    follows_seed: ClassVar[bool] = True
    # The driver sets it, for a scheme with `encoding: none`.
    pickled = False

    def __init__(self, **parameters: Any) -> None:
        self.parameters = parameters
        self.random_bytes: Callable[[int], bytes] = os.urandom
        # Events by name, such as hash calls. A profiled operation reports what it added.
        self.counts: Counter[str] = Counter()

    def seed(self, seed: bytes) -> None:
        draws = itertools.count()
        self.random_bytes = lambda size: hashlib.shake_256(
            seed + next(draws).to_bytes(8, "big")
        ).digest(size)

    def keygen(self) -> tuple[Any, Any]:
        """Return the secret key and the public key."""
        raise NotImplementedError(f"{self.name} has no keygen")

    def keygen_beside(self, sibling: Any) -> tuple[Any, Any]:
        """Override this to borrow the domain parameters of another public key."""
        return self.keygen()

    def prepare_sign(self, secret: Any) -> None:
        """Off-line work before each signature, which is not timed."""

    def sign(self, secret: Any, message: bytes) -> bytes | Signed:
        raise NotImplementedError(f"{self.name} has no sign")

    def verify(self, public: Any, message: bytes, signature: bytes) -> bool | Verdict:
        raise NotImplementedError(f"{self.name} has no verify")

    def signatures_left(self, secret: Any) -> int | None:
        """A number only where sign changes the secret key, which it does in place."""
        return None

    def update(self, secret: Any) -> None:
        """Move the key to its next period, in place."""
        raise NotImplementedError(f"{self.name} has no update")

    def updates_left(self, secret: Any) -> int:
        raise NotImplementedError(f"{self.name} has no update")

    def period(self, secret: Any) -> int | None:
        """The key's, counted from 0, where it has periods."""
        return None

    def load_secret(self, encoded: bytes) -> Any:
        return encoded

    def reload_secret(self, encoded: bytes) -> Any:
        """Parses the key for another operation. Override it where load_secret has slow tests."""
        return self.load_secret(encoded)

    def load_public(self, encoded: bytes) -> Any:
        return encoded

    def save_secret(self, secret: Any) -> bytes:
        return as_bytes(secret, "the secret key")

    def save_public(self, public: Any) -> bytes:
        return as_bytes(public, "the public key")

    def bare_public_size(self, public: Any) -> int | None:
        """The size of the public key without its container, such as ASN.1."""
        return None
