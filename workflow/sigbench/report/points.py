"""The data of each kind of figure. `wanted` is the figure's entry in its study."""

from collections.abc import Callable, Iterator

from ..analysis.energy import PARTS
from ..config.expressions import evaluate
from ..files import Json
from ..store.measures import Measure
from ..store.operations import COMMAND, PARTIES, PROCESS
from ..store.run import cost
from ..units import byte_count, duration, factor, given_duration, margin_of, percent
from .chosen_tables import written_value
from .run import Results, Run
from .tables import cost_text, imported_label

SIZE_TITLES = {"signature": "Signature", "ciphertext": "Ciphertext", "public_key": "Public key"}

IMPORTED_COLOUR = "#57606a"

Points = Iterator[Json]


def _point(run: Run, results: Results, row: Json) -> Json:
    case = results.cases[row["case"]]
    return {
        "panel": results.title,
        "column": results.subject(row),
        "label": case.label,
        "colour": run.colours[case.scheme.name],
        "statistic": row["statistic"],
    }


def _cost_point(run: Run, results: Results, row: Json) -> Json:
    values = {"value": cost(row), "low": row["ci_low"], "high": row["ci_high"]}
    return _point(run, results, row) | values


def _ratio_point(run: Run, results: Results, row: Json) -> Json:
    values = {"value": row["ratio"], "low": row["ratio_low"], "high": row["ratio_high"]}
    return _point(run, results, row) | values


def _of(rows: list[Json], wanted: Json) -> list[Json]:
    return [row for op in wanted["operations"] for row in rows if row["op"] == op]


def _imported_point(results: Results, row: Json, column: str) -> Json:
    return {
        **{"panel": results.title, "column": column, "label": imported_label(row)},
        **{"colour": IMPORTED_COLOUR, "statistic": "given"},
        **{"value": row["median"], "low": None, "high": None},
    }


def _imported_times(results: Results, wanted: Json) -> Iterator[tuple[Json, Json]]:
    for row in _of([row for row in results.imported if row["metric"] == "ns"], wanted):
        yield row, _imported_point(results, row, results.op_title(row["op"]))


def costs(run: Run, results: Results, wanted: Json) -> Points:
    for row in _of(sorted(results.costs, key=cost), wanted):
        yield _cost_point(run, results, row) | {"text": cost_text(row)}
    for row, point in _imported_times(results, wanted):
        yield point | {"text": given_duration(row["median"])}


def ratios(run: Run, results: Results, wanted: Json) -> Points:
    compared = sorted((r for r in results.comparisons if r["ratio"]), key=lambda row: row["ratio"])
    is_alone = len(wanted["experiments"]) == 1 and not wanted.get("groups")
    for row in _of(compared, wanted):
        same = not row["ratio_low"] or row["ratio_low"] <= 1 <= row["ratio_high"]
        yield _ratio_point(run, results, row) | {
            "panel": f"{results.title}, " * (not is_alone)
            + f"against {results.cases[row['baseline']].label}",
            "text": "no difference"
            if same
            else factor(row["ratio"], margin_of(row["ratio_low"], row["ratio_high"])),
        }


def sizes(run: Run, results: Results, wanted: Json) -> Points:
    for quantity, title in SIZE_TITLES.items():
        rows = [row for case in results.cases if (row := results.size(case, quantity))]
        for row in sorted(rows, key=lambda row: row["maximum"]):
            size = row["maximum"]
            values = {"value": size, "low": size, "high": size, "text": byte_count(size, size)}
            yield _point(run, results, row) | values | {"column": title, "statistic": "median"}
        for row in (row for row in results.imported if row["quantity"] == quantity):
            text = byte_count(row["median"], row["median"])
            yield _imported_point(results, row, title) | {"text": text}


def tradeoff(run: Run, results: Results, wanted: Json) -> Points:
    quantities = [wanted["size"]] if "size" in wanted else list(SIZE_TITLES)
    for row in _of(results.costs, wanted):
        parts = [results.size(row["case"], quantity) for quantity in quantities]
        if size := sum(part["maximum"] for part in parts if part):
            yield _cost_point(run, results, row) | {"bytes": size}
    for row, point in _imported_times(results, wanted):
        own = (one for one in results.imported if one["case"] == row["case"])
        given = [one["median"] for one in own if one["quantity"] in quantities]
        if len(given) == min(2, len(quantities)):
            yield point | {"bytes": sum(given)}


def everything(run: Run, results: Results, wanted: Json) -> Points:
    """For a user's own R: the rows of summary.csv, with what the other figures know of them."""
    for row in results.rows:
        yield row | _cost_point(run, results, row)
    for row in results.imported:
        yield row | _imported_point(results, row, results.op_title(row["op"]))


def noise(run: Run, results: Results, wanted: Json) -> Points:
    for row in results.noise:
        point = _ratio_point(run, results, row)
        yield point | {
            "panel": f"{results.title}: {point['label']}",
            "label": point["column"],
            "column": "Long tail" if row["statistic"] == "mean" else "Fixed cost",
        }


def curves(across: str, written: Callable[[float], str]) -> Callable[[Run, Results, Json], Points]:
    def points(run: Run, results: Results, wanted: Json) -> Points:
        for row in _of(results.costs + results.rates, wanted):
            if row[across] is not None:
                yield _cost_point(run, results, row) | {
                    "column": results.op_title(row["op"]),
                    "x": row[across],
                    "x_label": written(row[across]),
                    "kind": row["kind"],
                }

    return points


def processes(run: Run, results: Results, wanted: Json) -> Points:
    parts = {"": "The operation alone", PROCESS: "Whole process", COMMAND: "The library's command"}
    rows = {(row["case"], row["op"]): row for row in results.costs}
    shares = {(row["case"], row["op"]): row for row in results.derived_as("share_of_operation")}
    for op in wanted["operations"]:
        for name in (name for name in results.cases if (name, op + PROCESS) in shares):
            found = {
                part: rows[name, op + s] for s, part in parts.items() if (name, op + s) in rows
            }
            slowest = max(found.values(), key=cost)
            share = percent(shares[name, op + PROCESS]["value"])
            for part, row in found.items():
                yield _cost_point(run, results, row) | {
                    "column": results.op_title(op),
                    "part": part,
                    "text": share if row is slowest else "",
                }


def by_parameter(run: Run, results: Results, wanted: Json) -> Points:
    for row in _of(results.costs, wanted):
        x = results.cases[row["case"]].names[wanted["across"]]
        yield _cost_point(run, results, row) | {"x": x, "x_label": f"{x:,}", "kind": row["kind"]}


def means(run: Run, results: Results, wanted: Json) -> Points:
    for row in _of(results.costs, wanted):
        values = {"value": row["mean"], "low": row["mean_low"], "high": row["mean_high"]}
        yield (
            _point(run, results, row)
            | values
            | {"statistic": "mean", "text": duration(row["mean"])}
        )


def boxes(run: Run, results: Results, wanted: Json) -> Points:
    for row in _of(results.costs, wanted):
        quantiles = {name: row[name] for name in ("minimum", "q1", "q3", "p99")}
        yield _point(run, results, row) | quantiles | {"value": row["q2"]}


def histogram(run: Run, results: Results, wanted: Json) -> Points:
    """Up to the 99th percentile: the few calls beyond would squeeze the rest into one bar."""
    series = {(r["case"], r["op"], r["message_bytes"]): r for r in results.costs}
    for bar in _of(results.histograms, wanted):
        row = series[bar["case"], bar["op"], bar["message_bytes"]]
        if bar["from_ns"] <= row["p99"]:
            values = {"value": bar["from_ns"], "to": bar["to_ns"], "calls": bar["calls"]}
            yield _point(run, results, row) | values


def values(run: Run, results: Results, wanted: Json) -> Points:
    for title, column in wanted["columns"].items():
        measure = Measure.of(wanted.get("measure", {}), column)
        for row in filter(None, (measure.row(results.rows, case.name) for case in results.shown)):
            value, low, high = measure.values(row)
            yield _point(run, results, row) | {
                "column": str(title),
                "label": results.cases[row["case"]].label
                + " (modelled)" * (results.cases[row["case"]] in results.job.experiment.models),
                "statistic": "mean" if row["statistic"] == "mean" else "median",
                **{"value": value, "low": low, "high": high, "text": written_value(row, value)},
                **{"metric": row["metric"], "kind": row["kind"]},
            }


def success(run: Run, results: Results, wanted: Json) -> Points:
    for row in (row for row in results.observations if row["quantity"] == "accepted"):
        seen, names = row["signatures_seen"], results.cases[row["case"]].names
        expected = (
            evaluate(wanted["expected"], {**names, "seen": seen}) if "expected" in wanted else None
        )
        point = _point(run, results, row)
        yield point | {
            "column": point["label"],
            "x": seen,
            "value": row["mean"],
            "expected": expected,
        }


def _energy_rows(results: Results, wanted: Json) -> Iterator[tuple[Json, Json]]:
    party = wanted.get("measure", {}).get("party", PARTIES[0])
    for row in results.energy:
        if row["model"] == wanted["model"] and row["party"] in (party, ""):
            label = results.cases[row["case"]].label
            label += "" if row["party"] else f": {results.op_title(row['op']).lower()}"
            title = results.job.study.energy[row["model"]].title
            yield row, {"panel": results.title, "column": title, "label": label}


def energy(run: Run, results: Results, wanted: Json) -> Points:
    for row, point in _energy_rows(results, wanted):
        if row["period_seconds"] == results.job.study.energy[row["model"]].period_seconds:
            text = f"{percent(row['share'])}, {row['days']:,.0f} days"
            for part in PARTS:
                yield point | {"part": part, "value": row[part], "text": text, "colour": ""}


def battery(run: Run, results: Results, wanted: Json) -> Points:
    for row, point in _energy_rows(results, wanted):
        period = row["period_seconds"]
        unit, size = ("h", 3600) if period >= 3600 else ("min", 60) if period >= 60 else ("s", 1)
        yield point | {
            "colour": run.colours[results.cases[row["case"]].scheme.name],
            **dict.fromkeys(("value", "low", "high"), row["days"]),
            **{"x": period, "x_label": f"{period / size:g} {unit}", "kind": row["kind"]},
        }
