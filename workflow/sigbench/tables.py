"""Formats rows as CSV, as JSON, or as a table for the terminal."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Sequence

from .files import Json

SIGNIFICANT_DIGITS = 9
# Matches text that a spreadsheet would run as a formula. It also matches such text after
# apostrophes, so that `unguarded` can undo `_guarded` exactly.
_FORMULA = re.compile(r"'*(?![+-][\d.,]+%?\Z)[=+@\t\r-]")


def _rounded(value: object) -> object:
    """Round a float for output: a whole number becomes an int, and NaN or infinity None."""
    if not isinstance(value, float):
        return value
    if not math.isfinite(value):
        return None
    rounded = float(f"{value:.{SIGNIFICANT_DIGITS}g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded


def _guarded(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def unguarded(text: str) -> str:
    """Remove the apostrophe that `_guarded` added to a CSV cell."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def as_csv(rows: Iterable[Json], columns: Sequence[str]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_guarded, columns))
    writer.writerows([_guarded(_rounded(row.get(column))) for column in columns] for row in rows)
    return text.getvalue()


def as_json(rows: Iterable[Json], columns: Sequence[str]) -> str:
    records = [{column: _rounded(row.get(column)) for column in columns} for row in rows]
    return json.dumps(records, indent=1, ensure_ascii=False) + "\n"


def as_text(rows: Iterable[Json], columns: Sequence[str]) -> str:
    # Imported here, because it is slow to import and the stages of a run print no tables.
    from tabulate import tabulate

    cells = [["" if row.get(c) is None else str(row[c]) for c in columns] for row in rows]
    return tabulate(cells, headers=list(columns), disable_numparse=True) + "\n"


FORMATS = {"table": as_text, "csv": as_csv, "json": as_json}
