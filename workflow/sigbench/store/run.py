"""A finished run, read from its folder alone."""

import csv
import io
from pathlib import Path

from ..errors import InputError, explain
from ..files import Json, read_cached
from ..paths import shown
from ..tables import unguarded
from .rows import RUN_FORMAT, TABLES

NUMBERS = (
    *("n", "mean", "median", "ci_low", "ci_high", "launches", "message_bytes"),
    *("sd", "minimum", "q1", "q3", "maximum", "ratio", "ratio_low", "ratio_high"),
    *("measured", "low", "high", "holds_from", "holds_to", "value", "lines", "workers"),
    *("total", "q2", "p99", "mean_low", "mean_high", "from_ns", "to_ns", "calls"),
    *("period_seconds", "cryptography", "reading", "sensor", "sleep", "share", "days"),
    *("ns", "signatures_seen", "call", "instructions"),
)
# What tells a row of summary.csv from the others of its case, on one machine and profile.
SERIES = (
    "op",
    "metric",
    "quantity",
    "message_bytes",
    "lines",
    "workers",
    "party",
    "session",
    "signatures_seen",
)
REMEDY = "; remove it, and the run's own command makes it again from the samples"


def cost(row: Json) -> float:
    return float(row["mean" if row["statistic"] == "mean" else "median"])


def emulator_of(description: Json) -> str | None:
    machines = (measurement["machine"] for measurement in description.get("measurements", ()))
    return next(filter(None, (machine.get("emulator") for machine in machines)), None)


class StoredRun:
    def __init__(self, folder: Path) -> None:
        """A name stands for that folder under results/."""
        self.folder = (
            "results" / folder if not folder.exists() and ("results" / folder).is_dir() else folder
        )
        self.name = shown(self.folder)
        description = read_cached(self.folder / "run.json")
        self._remedy = REMEDY if (self.folder / "samples").is_dir() else ""
        if not isinstance(description, dict) and (self.folder / "run.json").is_file():
            raise InputError(f"{self.name}/run.json is damaged{self._remedy}")
        if not isinstance(description, dict):
            raise InputError(f"{self.name} is not a run: it has no readable run.json")
        if description.get("format") not in range(1, RUN_FORMAT + 1):
            raise InputError(
                f"{self.name} has run format {description.get('format')}, but this sigbench "
                f"reads formats up to {RUN_FORMAT}"
            )
        if (
            missing := {"measurements", "implementations", "titles", "sampling"}
            - description.keys()
        ):
            raise InputError(f"{self.name}/run.json is damaged: it lacks '{min(missing)}'")
        self.description = description

    def table(self, name: str) -> list[Json]:
        """With its numbers as numbers, or None. What was measured elsewhere is left out."""
        return [row for row in self._read(name) if row.get("kind") != "imported"]

    def imported(self) -> list[Json]:
        return [row for row in self._read("summary") if row["kind"] == "imported"]

    def _read(self, name: str) -> list[Json]:
        path = self.folder / f"{name}.csv"
        try:
            text = path.read_text(encoding="utf-8-sig")
            reader = csv.DictReader(io.StringIO(text), strict=True)
            rows: list[Json] = list(reader)
            if lacking := [c for c in TABLES[name] if c not in (reader.fieldnames or ())]:
                raise ValueError(f"it has no column '{lacking[0]}'")
            if not text.endswith("\n") or any(None in (*row, *row.values()) for row in rows):
                raise ValueError("a row is cut short, or too long")
            if len(rows) < (written := self.description.get("rows", {}).get(name, 0)):
                raise ValueError(f"it has {len(rows)} of its {written} rows")
            return [
                {key: unguarded(text) for key, text in row.items()}
                | {k: float(row[k]) if row[k] else None for k in NUMBERS if k in row}
                for row in rows
            ]
        except OSError as error:
            raise InputError(f"cannot read {explain(error)}") from None
        except (ValueError, csv.Error) as error:
            raise InputError(f"{shown(path)} is damaged: {error}{self._remedy}") from None

    def title(self, kind: str, name: str) -> str:
        return str(self.description["titles"][kind].get(name, name))

    def facts(self, key: str) -> list[object]:
        """The different values that its measurements have."""
        values = [measurement.get(key) for measurement in self.description["measurements"]]
        return [value for index, value in enumerate(values) if value not in values[:index]]
