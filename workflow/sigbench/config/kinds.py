"""The kinds of scheme, and the operations that a scheme of each kind has."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..store.operations import DEMONSTRATE, LINE, SESSION

KEY_OPERATIONS = ("keygen", "load_secret", "load_public")


@dataclass(frozen=True)
class Kind:
    """A value of the key `kind` in an impl.yaml."""

    # Every scheme of this kind has these. `bench` times the first by default.
    operations: tuple[str, ...]
    # A scheme may declare these too, without naming an operation that checks them.
    optional: tuple[str, ...] = ()
    # sigbench composes these from the scheme's own operations.
    composed: tuple[str, ...] = ()
    # By operation: the size that its output is recorded as.
    sizes: Mapping[str, str] = field(default_factory=dict)
    # Why `bench` and timed experiments refuse it, if they do.
    never_timed: str | None = None
    # Why it is measured only as firmware, if it is.
    firmware_only: str | None = None

    @property
    def has_key_pairs(self) -> bool:
        """True if a scheme makes key pairs. Otherwise it has one operation, and may add none."""
        return "keygen" in self.operations


KINDS = {
    "signature": Kind(
        ("sign", "verify", *KEY_OPERATIONS),
        optional=("update",),
        composed=(LINE,),
        sizes={"sign": "signature"},
    ),
    "key-exchange": Kind(("derive", *KEY_OPERATIONS), sizes={"derive": "shared_secret"}),
    "encryption": Kind(("encrypt", "decrypt", *KEY_OPERATIONS), sizes={"encrypt": "ciphertext"}),
    "protocol": Kind((SESSION,), firmware_only="a protocol, which is measured only as firmware"),
    "demonstration": Kind(
        (DEMONSTRATE,), never_timed="a demonstration, which is checked, not timed"
    ),
}
