"""The Python side of the driver protocol (docs/protocol.md). It needs only the standard library."""

from .demonstration import Attack, Demonstration
from .scheme import Scheme, Signed, Verdict

__all__ = ["Attack", "Demonstration", "Scheme", "Signed", "Verdict"]
