"""The registry of what a row can hold: each metric with its unit and format, and each size."""

from collections.abc import Callable
from dataclasses import dataclass

from ..units import byte_count, duration, figures


@dataclass(frozen=True)
class Metric:
    """A value of the column `metric`."""

    title: str
    # Writes a value for a person. Where a number alone would be unclear, it adds the unit.
    write: Callable[[float], str]
    # The unit that `write` adds, and its size in the column's own. A time picks its unit by value.
    unit: str = ""
    unit_size: float = 1
    # True if the same code and seed give the same value on every machine.
    is_exact: bool = False


def _write_count(number: float) -> str:
    """Write a count, or a mean of counts with a digit or two after the point."""
    return figures(number, 2) if 0 < number < 1 else f"{number:,.{number % 1 > 0:d}f}"


METRICS = {
    "ns": Metric("Time", duration),
    "ticks": Metric("Ticks", _write_count),
    "per_second": Metric("Calls per second", lambda rate: f"{figures(rate)} per second"),
    "cycles": Metric("Simulated cycles", _write_count, is_exact=True),
    "instructions": Metric("Instructions", _write_count, is_exact=True),
    "bytes": Metric("Size", lambda size: byte_count(size, size), "B"),
    "count": Metric("Count", _write_count),
    "joules": Metric("Energy", lambda joules: f"{figures(1000 * joules)} mJ", "mJ", 1e-3),
}


@dataclass(frozen=True)
class Size:
    """A value of the column `quantity`, in a row whose metric is `bytes`."""

    title: str
    # True for the length of an encoding, which is the same on every machine. Others are memory.
    is_encoding: bool = False
    # True if a driver reports it once for the whole case, when it loads a public key.
    per_case: bool = False
    # The operation that makes it. Only a size that has one can be claimed, or imported.
    made_by: str | None = None


SIZES = {
    "public_key": Size("Public key", is_encoding=True, made_by="keygen"),
    "bare_public_key": Size("Bare public key", is_encoding=True, per_case=True),
    "secret_key": Size("Secret key", is_encoding=True, made_by="keygen"),
    "signature": Size("Signature", is_encoding=True, made_by="sign"),
    "ciphertext": Size("Ciphertext", is_encoding=True),
    "shared_secret": Size("Shared secret", is_encoding=True),
    "sent": Size("Sent", is_encoding=True),
    "code": Size("Code", per_case=True),
    "signature_bound": Size("Signature bound", per_case=True),
    "stack": Size("Peak stack"),
    "ram": Size("Peak RAM"),
    "flash": Size("Flash"),
}
# The sizes that papers publish, each with the operation that makes it.
PUBLISHED_SIZES = {name: size.made_by for name, size in SIZES.items() if size.made_by}
