"""Tables with a row for each case and a unit for each column, as a paper has them."""

from collections.abc import Iterator

from ..files import Json
from ..store.run import cost
from ..units import given_duration, margin_of, time_unit, with_margin
from .blocks import Table
from .run import Results
from .tables import SIZE_COLUMNS, imported_label

MARGINS = (
    "Each figure has half the width of its 95% interval, and no digit beyond that. It is a median, "
    "or a mean where marked *."
)
TICKS = "Ticks are those of the timestamp counter, whose rate is fixed: they are not core cycles."

# A column's title, and its cells by case.
Column = tuple[str, dict[str, str]]


def _cost_cell(row: Json, size: float) -> str:
    if row["kind"] == "imported":
        return f"{cost(row) / size:,f}".rstrip("0").rstrip(".")
    margin = margin_of(row["ci_low"], row["ci_high"])
    return with_margin(cost(row) / size, margin / size) + (
        "*" if row["statistic"] == "mean" else ""
    )


def _cost_column(rows: list[Json], op: str, unit: str, size: float) -> Column:
    cells = {
        imported_label(row) if row["kind"] == "imported" else row["case"]: _cost_cell(row, size)
        for row in reversed(rows)
    }
    return f"{op.capitalize().replace('_', ' ')} ({unit})", cells


def _size_column(
    results: Results, title: str, quantity: str, statistic: str = "maximum", op: str | None = None
) -> Column:
    rows = [r for r in results.observations if r["quantity"] == quantity and op in (None, r["op"])]
    cells = {r["case"]: f"{r[statistic]:,.{r[statistic] % 1 > 0:d}f}" for r in reversed(rows)}
    return f"{title} (B)", cells


def _by_case(
    results: Results, title: str, name: str, columns: list[Column], notes: list[str]
) -> Table:
    labels = {case.name: case.label for case in results.shown}
    labels |= {label: label for label in map(imported_label, results.imported)}
    columns = [column for column in columns if column[1]]
    rows = [[label, *(cells.get(key, "") for _, cells in columns)] for key, label in labels.items()]
    header = ("Case", *(heading for heading, _ in columns))
    return Table(title, header, [row for row in rows if any(row[1:])], 1, name, notes)


def overview_table(results: Results, wanted: Json, title: str, name: str) -> Table:
    times = results.costs + [row for row in results.imported if row["metric"] == "ns"]
    columns = []
    for op in wanted["operations"]:
        rows = [row for row in times if row["op"] == op]
        columns.append(_cost_column(rows, op, *time_unit(min(map(cost, rows), default=1))))
    for quantity in ("public_key", "signature"):
        heading, cells = _size_column(results, SIZE_COLUMNS[quantity], quantity)
        cells |= _size_column(results, heading, f"bare_{quantity}")[1]
        given = (row for row in results.imported if row["quantity"] == quantity)
        columns.append((heading, cells | {imported_label(r): f"{r['median']:,.0f}" for r in given}))
    notes = [MARGINS, "Sizes are the largest seen, and a key's is without ASN.1."]
    return _by_case(results, title, name, columns, notes + import_notes(results))


def submission_tables(results: Results) -> Iterator[Table]:
    """For an experiment with code on the NIST interface."""
    if not any(case.implementation.submission for case in results.shown):
        return
    operations = results.job.experiment.operations
    ticks = [row for row in results.rows if row["metric"] == "ticks"]
    columns = [
        _cost_column([r for r in ticks if r["op"] == op], op, "kticks", 1e3) for op in operations
    ]
    yield _by_case(
        results, f"Ticks: {results.title}", f"{results.name}-ticks", columns, [MARGINS, TICKS]
    )
    columns = [
        *(_size_column(results, f"{op.capitalize()} stack", "stack", op=op) for op in operations),
        _size_column(results, "Code", "code"),
        _size_column(results, "Mean sig.", "signature", "mean"),
        _size_column(results, "Largest sig.", "signature"),
        _size_column(results, "Its bound", "signature_bound"),
    ]
    note = (
        "A stack is the peak that was seen, and the heap is not counted. Code is what the three "
        "functions reach, with its constants and without shared libraries. A signature is what "
        "signing adds to the message: its largest is of those seen, and its "
        "bound is CRYPTO_BYTES."
    )
    yield _by_case(results, f"Memory: {results.title}", f"{results.name}-memory", columns, [note])


def import_notes(results: Results) -> list[str]:
    origins = (
        f"{row['case']} was not measured here: from {row['note'].rstrip('.')}"
        + f", on {row['machine']}" * bool(row["machine"])
        + "."
        for row in results.imported
    )
    return list(dict.fromkeys(origins))


def imported_table(results: Results) -> Table:
    rows = [
        [
            *(row["case"], row["note"], row["machine"]),
            SIZE_COLUMNS.get(row["quantity"]) or results.op_title(row["op"]),
            given_duration(row["median"])
            if row["metric"] == "ns"
            else f"{row['median']:,.0f} {'B' if row['quantity'] else 'cycles'}",
        ]
        for row in results.imported
    ]
    header = ("Name", "Source", "Machine", "What", "Figure")
    note = "These were neither checked nor measured here, and enter no ratio, rank or claim."
    return Table(f"Imported: {results.title}", header, rows, 4, f"{results.name}-imported", [note])
