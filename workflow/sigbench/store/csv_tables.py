"""Writes typed rows as CSV, and reads them back."""

import csv
import io
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from ..files import write_text
from ..tables import as_csv, unguarded
from .rows import Row

AnyRow = TypeVar("AnyRow", bound=Row)


def _whole_number(text: str) -> int:
    # A large number is written with an exponent.
    return int(float(text))


def _unless_empty(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: parse(text) if text else None


# By the type of a row's field.
PARSERS: dict[object, Callable[[str], Any]] = {
    str: unguarded,
    bool: lambda text: text == "True",
    int: _whole_number,
    float: float,
    int | None: _unless_empty(_whole_number),
    float | None: _unless_empty(float),
}


def write_rows(path: Path, row_type: type[AnyRow], rows: Iterable[AnyRow]) -> None:
    write_text(path, as_csv(map(vars, rows), row_type.columns()))


def parse_rows(text: str, row_type: type[AnyRow]) -> list[AnyRow]:
    """Parse a table that any release wrote. Raise ValueError or csv.Error if it is damaged.

    A column that was added after the table was written gets its default, and one that only a
    later release knows is ignored.
    """
    reader = csv.DictReader(io.StringIO(text), strict=True)
    records, present = list(reader), reader.fieldnames or ()
    for column in row_type.columns()[: row_type.REQUIRED_COLUMNS]:
        if column not in present:
            raise ValueError(f"it has no column '{column}'")
    if not text.endswith("\n") or any(None in (*record, *record.values()) for record in records):
        raise ValueError("a row is cut short, or too long")
    parsers = {f.name: PARSERS[f.type] for f in fields(row_type) if f.name in present}
    return [
        row_type(**{column: parse(record[column]) for column, parse in parsers.items()})
        for record in records
    ]
