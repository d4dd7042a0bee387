"""The tables that a study may ask for among its figures."""

from collections.abc import Callable

from ..config.cases import marked
from ..files import Json
from ..store.measures import Measure
from ..units import byte_count, duration, factor, figures, time_unit
from .blocks import Table
from .paper_tables import overview_table
from .run import Results
from .tables import SIZE_COLUMNS, cost_text

STATISTICS = {
    "Mean": "mean",
    "Deviation": "sd",
    "Minimum": "minimum",
    "25%": "q1",
    "Median": "q2",
    "75%": "q3",
    "Maximum": "maximum",
}


def _ranked_cells(rows: list[Json | None], written: Callable[[Json], str]) -> list[str]:
    """A case's rank is 1 more than the number of cases that are cheaper beyond doubt."""
    known = [row for row in rows if row]
    return [
        f"{written(row)} [{1 + sum(other['ci_high'] < row['ci_low'] for other in known)}]"
        if row
        else ""
        for row in rows
    ]


def rank_table(results: Results, wanted: Json, title: str, name: str) -> Table:
    cases = [case for key, case in results.cases.items() if results.observed(key, "public_key")]
    costs = {(row["case"], row["op"]): row for row in reversed(results.costs)}
    rows = [
        ["Security", *(f"{case.security} bits" if case.security else "" for case in cases)],
        ["Post-quantum", *("yes" if case.post_quantum else "no" for case in cases)],
    ]
    for quantity in ("public_key", "signature"):
        sizes = [results.observed(case.name, quantity) for case in cases]
        cells = _ranked_cells(sizes, lambda row: byte_count(row["maximum"], row["maximum"]))
        rows.append([SIZE_COLUMNS[quantity], *cells])
    for op in wanted["operations"]:
        times = [costs.get((case.name, op)) for case in cases]
        rows.append([results.op_title(op), *_ranked_cells(times, cost_text)])
    note = (
        "Ranks are in brackets, from 1 for the smallest or fastest. Cases whose intervals overlap "
        "share a rank. Security is as declared, not measured."
    )
    return Table(title, ("Property", *(case.label for case in cases)), rows, 1, name, [note])


def statistics_table(results: Results, wanted: Json, title: str, name: str) -> Table:
    rows = []
    for op in wanted["operations"]:
        series = [row for row in results.costs if row["op"] == op]
        unit, size = time_unit(min((row["q2"] for row in series), default=1))
        rows += [
            [results.subject(row), results.cases[row["case"]].label, unit, *_statistics(row, size)]
            for row in series
        ]
    header = ("Operation", "Case", "Unit", "Trials", "Total", "95% interval", *STATISTICS)
    note = (
        "The interval is the mean's, over launches. All else describes the calls pooled, so a "
        "variance is in the unit squared."
    )
    return Table(title, (*header, "Range", "Variance"), rows, 3, name, [note], folded=True)


def _statistics(row: Json, unit: float) -> list[str]:
    def written(value: float | None) -> str:
        return "" if value is None else figures(value / unit, 4)

    return [
        f"{row['n']:,.0f}",
        written(row["total"]),
        f"{written(row['mean_low'])} to {written(row['mean_high'])}" if row["mean_low"] else "",
        *(written(row[column]) for column in STATISTICS.values()),
        written(row["maximum"] - row["minimum"]),
        written(row["sd"] and row["sd"] ** 2 / unit),
    ]


def proof_table(results: Results, wanted: Json, title: str, name: str) -> Table:
    rows = [[case.label, case.proof] for case in results.shown if case.proof]
    return Table(title, ("Case", "Covered by"), rows, 2, name)


def written_value(row: Json, value: float) -> str:
    writers: dict[str, Callable[[float], str]] = {
        "ns": duration,
        "bytes": lambda size: byte_count(size, size),
        "joules": lambda joules: f"{figures(1000 * joules)} mJ",
    }
    return writers.get(row["metric"], _count)(value)


def _count(number: float) -> str:
    return figures(number, 2) if 0 < number < 1 else f"{number:,.{number % 1 > 0:d}f}"


def _kinds_note(rows: list[Json]) -> list[str]:
    kinds = sorted({row["kind"] for row in rows} - {"measured"})
    return [f"Our figures are {' or '.join(kinds)}."] * bool(kinds)


def value_table(results: Results, wanted: Json, title: str, name: str) -> Table:
    rows, used = [], []
    for case in results.shown:
        cells = []
        for column in wanted["columns"].values():
            measure = Measure.of(wanted.get("measure", {}), column)
            if "published" in column:
                given = results.job.experiment.published.get(case, {})
                cells.append(str(given.get(column["published"], "")))
            elif row := measure.row(results.rows, case.name):
                cells.append(written_value(row, measure.values(row)[0]))
                used.append(row)
            else:
                cells.append("0" if measure.metric == "count" else "")
        modelled = case in results.job.experiment.models
        rows.append([case.label + " (modelled)" * modelled, *cells])
    notes = _kinds_note([] if results.job.experiment.models else used) + (
        [wanted["note"]] if "note" in wanted else []
    )
    return Table(title, ("Case", *map(str, wanted["columns"])), rows, 1, name, notes)


def gain_table(results: Results, wanted: Json, title: str, name: str) -> Table:
    """Each cell is its first case's number over its second's."""
    columns = list(
        dict.fromkeys(k for row in wanted["rows"].values() for k in row if k != "measure")
    )
    rows, used = [], []
    for label, entry in wanted["rows"].items():
        measure, cells = Measure.of(wanted.get("measure", {}), entry.get("measure", {})), []
        for column in columns:
            pair = [
                row for case in entry.get(column, ()) if (row := measure.row(results.rows, case))
            ]
            values = [measure.values(row)[0] for row in pair]
            cells.append(factor(values[0] / values[1]) if len(pair) == 2 else "")
            used += pair
        named = [
            case for column in columns for case in entry.get(column, ()) if case in results.cases
        ]
        marks = dict.fromkeys(mark for case in named for mark in results.cases[case].marks)
        rows += [[marked(label, tuple(marks)), *cells]] * any(cells)
    notes = _kinds_note(used) + ([wanted["note"]] if "note" in wanted else [])
    return Table(title, ("Gain of", *columns), rows, 1, name, notes)


TABLE_KINDS = {
    "overview": overview_table,
    "ranks": rank_table,
    "statistics": statistics_table,
    "proofs": proof_table,
    "table": value_table,
    "gains": gain_table,
}
