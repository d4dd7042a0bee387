"""The kinds of figure, and those that a study gets. reports/figures/ draws them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..config.studies import Study
from ..files import Json
from ..store.operations import PARTIES, SESSION, SESSIONS
from ..units import size_text
from . import blocks, choices, points
from .chosen_tables import TABLE_KINDS
from .paper_tables import import_notes
from .run import Results, Run
from .tables import SIZE_COLUMNS

COLUMNS_A_FIGURE = 2
MARKS = "Circles are medians; diamonds are means, for operations with a long tail."


@dataclass(frozen=True)
class Kind:
    data: Callable[[Run, Results, Json], points.Points]
    caption: str
    # The function of reports/figures/ that draws it, and what else that needs.
    drawing: str
    options: Json = field(default_factory=dict)


KINDS = {
    "costs": Kind(
        points.costs,
        f"Time of one call, with its 95% interval, which the mark often hides. {MARKS} The machine "
        "may drift between experiments, so compare closely only within one.",
        "costs",
    ),
    "ratios": Kind(
        points.ratios,
        f"Time over the baseline's in the same rounds, with its 95% interval. {MARKS}",
        "ratios",
    ),
    "sizes": Kind(
        points.sizes,
        "A public key is without its container, such as ASN.1; a signature is the largest seen.",
        "sizes",
    ),
    "tradeoff": Kind(
        points.tradeoff,
        f"Time against size. Lower left is better. {MARKS}",
        "tradeoff",
    ),
    "noise": Kind(
        points.noise,
        "Each baseline timed against itself, in separate processes, with the 95% interval. "
        f"The true difference is zero, so about 1 interval in 20 should miss it. {MARKS}",
        "noise",
    ),
    "custom": Kind(points.everything, "", "custom"),
    "means": Kind(
        points.means, "Mean time of one call, with its 95% interval over launches.", "costs"
    ),
    "boxes": Kind(
        points.boxes,
        "All calls pooled. A box spans the quartiles, with a line at the median; its whiskers "
        "reach the fastest call and the 99th percentile.",
        "boxes",
    ),
    "histogram": Kind(
        points.histogram,
        "All calls pooled, up to the 99th percentile. Each row is scaled to its own highest bar.",
        "histogram",
    ),
    "values": Kind(
        points.values, "Each mark has its interval, or the range that was seen.", "values"
    ),
    "energy": Kind(
        points.energy,
        "Modelled energy of one sampling period, with one later session, from simulated cycles. "
        "Beside each bar: cryptography's share of the charge, and the battery's life.",
        "energy",
    ),
    "battery": Kind(
        points.battery,
        "Modelled from simulated cycles, without the battery's leakage. Both axes are logarithmic.",
        "curves",
        {
            "x_title": "Sampling period",
            "y_title": "Days of battery life (modelled)",
            "rate": True,
            "named_first": True,
        },
    ),
    "by-parameter": Kind(
        points.by_parameter,
        "Time of one call, with its 95% interval. Both axes are logarithmic.",
        "curves",
        {"y_title": "Time of one call"},
    ),
    "message-sizes": Kind(
        points.curves("message_bytes", size_text),
        "Time of one call, hashing included, with its 95% interval. Both axes are logarithmic.",
        "curves",
        {"x_title": "Size of the message", "y_title": "Time of one call"},
    ),
    "loads": Kind(
        points.curves("lines", "{:,.0f}".format),
        "Time of a whole load, with its 95% interval. Hollow marks and dashed lines are "
        "extrapolated from a shorter load. Both axes are logarithmic, so a slope of 1 is linear.",
        "curves",
        {"x_title": "Lines, each with a fresh key", "y_title": "Time of the load"},
    ),
    "throughput": Kind(
        points.curves("workers", "{:.0f}".format),
        "Calls a second of all workers together, with the 95% interval. Both axes are logarithmic.",
        "curves",
        {"x_title": "Workers", "y_title": "Calls a second", "rate": True},
    ),
    "metrics": Kind(
        choices.metric_curves,
        "M1 is verifying with its share of signing, M2 signing with its share of keys, and M3 "
        "both. With the 95% interval; both axes are logarithmic.",
        "curves",
        {"x_title": "Ratio", "y_title": "Cost"},
    ),
    "success": Kind(
        points.success,
        "The share of 20 forgeries, on new messages, that the victim's own verifier accepts.",
        "success",
    ),
    "map": Kind(
        choices.winner_map,
        "The cheapest case at each workload. The stronger its colour, the more the runner-up "
        "costs. A dot marks a lead that is within the noise, by its 95% interval, or "
        "under 10% by a model.",
        "map",
    ),
    "processes": Kind(
        points.processes,
        "A whole process starts, loads the key, signs or verifies a file, and exits; hyperfine "
        "times it. The percentage is the share of the driver's process that the operation takes "
        "once it is warm.",
        "processes",
    ),
}


def _default_figures(study: Study) -> Iterator[Json]:
    for experiment in study.experiments:
        wanted: Json = {"title": experiment.title, "experiments": [experiment.name]}
        if experiment.method in KINDS:
            yield wanted | {"name": experiment.name, "kind": experiment.method}
        elif experiment.method == "simulated":
            columns = {
                title: {"op": op, "party": party, "session": party and SESSIONS[-1]}
                for case, ops in experiment.cases.items()
                for op in ops
                for party in (PARTIES if op == SESSION else [None])
                if (
                    title := f"Later session, {party}" if party else case.scheme.operation(op).title
                )
            }
            yield wanted | {"name": experiment.name, "kind": "values", "columns": columns}
        elif experiment.method == "lifetimes":
            yield wanted | {"name": experiment.name, "kind": "map", "metric": "M3*"}
        elif len(experiment.messages) > 1:
            yield wanted | {"name": experiment.name, "kind": "message-sizes"}
    plain = [
        e
        for e in study.experiments
        if e.method in ("interleaved", "lifetimes") and len(e.messages) == 1
    ]
    operations = list(dict.fromkeys(op for experiment in plain for op in experiment.operations))
    wanted = {"experiments": [experiment.name for experiment in plain]}
    for start in range(0, len(operations), COLUMNS_A_FIGURE):
        shown = operations[start : start + COLUMNS_A_FIGURE]
        for kind, title in (("costs", "Time of a call"), ("ratios", "Against the baseline")):
            name = "-".join([kind, *shown])
            yield wanted | {"name": name, "kind": kind, "title": title, "operations": shown}
    yield wanted | {"name": "sizes", "kind": "sizes", "title": "Sizes"}
    yield wanted | {"name": "overview", "kind": "overview", "title": "Times and sizes"}


def _panels(run: Run, study: Study, wanted: Json) -> Iterator[Results]:
    chosen = [
        results.relabelled(wanted.get("labels", {}))
        for results in run.of_study(study)
        if results.job.experiment.name in wanted["experiments"]
    ]
    for results in chosen if not wanted.get("groups") else ():
        title = results.job.experiment.title
        yield results.narrowed(title, wanted["cases"]) if "where" in wanted else results
    for title, names in wanted.get("groups", {}).items():
        yield from (r.narrowed(title, names) for r in chosen if set(names) & set(r.cases))


def _own_options(wanted: Json) -> Json:
    if wanted["kind"] == "custom":
        return {"script": wanted["script"]}
    if wanted["kind"] == "by-parameter":
        return {"x_title": wanted.get("axis", wanted["across"])}
    if wanted["kind"] == "tradeoff" and "size" in wanted:
        return {"size_title": SIZE_COLUMNS[wanted["size"]]}
    limits = [
        {"column": str(title), "name": str(name), "value": value}
        for title, column in wanted.get("columns", {}).items()
        for name, value in column.get("limits", {}).items()
    ]
    return {"limits": limits} if limits else {}


def _figure(
    run: Run, name: str, wanted: Json, panels: list[tuple[Results, Json]]
) -> Iterator[Json]:
    kind = KINDS[wanted["kind"]]
    if data := [point for panel in panels for point in kind.data(run, *panel)]:
        notes = [kind.caption, wanted.get("note", "")]
        if any(point.get("statistic") == "given" for point in data):
            notes += [note for results, _ in panels for note in import_notes(results)]
        caption, options = " ".join(filter(None, notes)), kind.options | _own_options(wanted)
        yield blocks.figure(name, kind.drawing, wanted["title"], caption, data, options) | {
            "wide": wanted.get("wide", False),
            "height_mm": wanted.get("height_mm"),
        }


def study_figures(run: Run, study: Study) -> Iterator[Json]:
    """The blocks of those that have anything to show in this run."""
    noise: Json = {"name": "noise-floor", "kind": "noise", "title": "The noise floor"}
    noise["experiments"] = [e.name for e in study.experiments if len(e.messages) == 1] or [
        experiment.name for experiment in study.experiments
    ]
    for wanted in (*(study.figures or _default_figures(study)), noise):
        name = f"{study.name}-{wanted['name']}"
        panels = [
            (results, {"operations": results.job.experiment.operations} | wanted)
            for results in _panels(run, study, wanted)
        ]
        if wanted["kind"] in KINDS:
            yield from _figure(run, name, wanted, panels)
            continue
        for number, (results, own) in enumerate(panels, 1):
            title = f"{wanted['title']}: {results.title}"
            made = TABLE_KINDS[wanted["kind"]](results, own, title, f"{name}-{number}")
            yield from [blocks.table(made)] * bool(made.rows)
