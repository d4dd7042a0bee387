"""Reads results that were measured elsewhere, from a CSV file with a number and source per row."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError, explain, unknown
from ..paths import shown
from ..store.metrics import PUBLISHED_SIZES
from ..store.rows import Origin, SummaryRow
from ..units import NANOSECONDS
from .messages import decode_text
from .spreadsheet_numbers import decimal_mark, number_and_unit

MAX_BYTES = 1 << 20
REQUIRED_COLUMNS = ("name", "what", "value", "unit", "source")
SIZE_UNITS = {"b": 1, "byte": 1, "bytes": 1, "kb": 1000, "kib": 1024, "mb": 10**6, "mib": 1 << 20}
CYCLE_UNITS = {"cycles": 1, "kcycles": 1e3, "mcycles": 1e6}


def _normalised(text: str) -> str:
    """Fold case and Unicode variants, and join the words with underscores."""
    return "_".join(unicodedata.normalize("NFKC", text).casefold().split())


def _rows(path: Path, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row that is not blank."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{shown(path)} may have at most {MAX_BYTES >> 20} MiB")
        text = decode_text(path, path.read_bytes(), "save it as CSV in UTF-8")
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            if any(cells := [" ".join(cell.split()) for cell in row]):
                yield reader.line_num, cells
    except OSError as error:
        raise InputError(f"cannot read {explain(error)}") from None
    except csv.Error as error:
        raise InputError(f"{shown(path)} is not valid CSV: {error}") from None


def _records(path: Path) -> tuple[str, list[tuple[int, dict[str, str]]]]:
    """Find the file's delimiter, and return it with the rows and their line numbers.

    Anything above the header is taken for a title, and skipped.
    """
    for delimiter in ",;\t":
        rows = _rows(path, delimiter)
        headers = ([_normalised(cell) for cell in cells] for _, cells in rows)
        header = next(
            (row for row in headers if all(row.count(name) == 1 for name in REQUIRED_COLUMNS)), []
        )
        records = []
        for line, cells in rows:
            if any(cells[len(header) :]):
                raise InputError(
                    f"{shown(path)}:{line}: {len(cells)} cells, but the header has {len(header)}"
                )
            records.append((line, dict(zip(header, cells, strict=False))))
        if records:
            return delimiter, records
    raise InputError(
        f"{shown(path)} needs rows below a header with {', '.join(REQUIRED_COLUMNS)}, once each"
    )


def read_imported(path: Path, operations: list[str]) -> tuple[SummaryRow, ...]:
    """Read the file's results as rows of summary.csv."""
    delimiter, records = _records(path)
    rows: dict[tuple[str, ...], SummaryRow] = {}
    place = shown(path)
    try:
        decimal_separator = decimal_mark(
            (record.get("value", "") for _, record in records), delimiter
        )
        for line, record in records:
            place = f"{shown(path)}:{line}"
            row = _row(record, decimal_separator, operations)
            if rows.setdefault((row.case, row.op, row.metric, row.quantity), row) is not row:
                raise InputError(f"an earlier row has {record['what']} of '{row.case}' too")
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    return tuple(rows.values())


def _row(record: dict[str, str], decimal_separator: str, operations: list[str]) -> SummaryRow:
    for name in REQUIRED_COLUMNS:
        if not record.get(name):
            raise InputError(f"its {name} is empty")
    what, unit = _normalised(record["what"]), _normalised(record["unit"])
    if what not in (known := [*operations, *PUBLISHED_SIZES]):
        raise InputError(unknown("operation or size", what, known))
    is_size = what in PUBLISHED_SIZES
    scales = SIZE_UNITS if is_size else NANOSECONDS | CYCLE_UNITS
    if unit not in scales:
        usual = "B, kB or KiB" if is_size else "ns, us, ms, s, cycles, kcycles or Mcycles"
        raise InputError(f"the unit of {what} must be {usual}, not '{record['unit']}'")
    number, rest = number_and_unit(record["value"], decimal_separator)
    if rest or not 1e-15 < number < 1e18:
        raise InputError(f"the value must be a plain number above 0, not '{record['value'][:40]}'")
    value = number * scales[unit]
    return SummaryRow(
        case=record["name"],
        op=PUBLISHED_SIZES.get(what, what),
        metric="bytes" if is_size else "cycles" if unit in CYCLE_UNITS else "ns",
        quantity=what if is_size else "",
        mean=value,
        median=value,
        statistic="given",
        kind=Origin.IMPORTED,
        machine=record.get("machine", ""),
        note=record["source"],
    )
