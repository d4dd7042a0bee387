"""A measure names one number of a case, for a claim's formula or a figure's column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields

from ..files import Json


@dataclass(frozen=True)
class Measure:
    """What is None may be anything. Without a quantity or a metric, it is a time."""

    op: str | None = None
    metric: str | None = None
    quantity: str | None = None
    party: str | None = None
    session: str | None = None
    message_bytes: int | None = None
    signatures_seen: int | None = None
    # A column of summary.csv, in place of the row's own statistic.
    statistic: str | None = None

    @classmethod
    def of(cls, *entries: Mapping[str, object]) -> "Measure":
        """Later entries override earlier ones, and keys for other purposes are left alone."""
        names = [field.name for field in fields(cls)]
        given: Json = {k: v for entry in entries for k, v in entry.items() if k in names}
        return cls(**given)

    def row(self, rows: Iterable[Json], case: str) -> Json | None:
        wanted = {k: v for k, v in vars(self).items() if v is not None and k != "statistic"}
        wanted |= {"case": case} | ({} if self.quantity or self.metric else {"metric": "ns"})
        matching = (row for row in rows if all(row.get(k) == v for k, v in wanted.items()))
        return next(matching, None)

    def values(self, row: Json) -> tuple[float, float, float]:
        """The number and its interval. A plain description of the samples has none."""
        if self.statistic == "mean" and row.get("mean_low"):
            return row["mean"], row["mean_low"], row["mean_high"]
        if self.statistic not in (None, row["statistic"]):
            return (row[self.statistic],) * 3
        value = row["mean" if row["statistic"] == "mean" else "median"]
        return (
            (value, value, value)
            if row["ci_low"] is None
            else (value, row["ci_low"], row["ci_high"])
        )
