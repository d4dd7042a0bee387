"""A finished run's tables, read back for the report."""

import colorsys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..config.cases import Case
from ..config.studies import Study
from ..files import Json, fingerprint
from ..pipeline.plan import Job, Plan
from ..store.operations import COMPOSED
from ..store.run import StoredRun, cost
from ..units import size_text

# Okabe and Ito's colours, which none of the built-in schemes uses.
SPARE_COLOURS = ("#D55E00", "#0072B2", "#E69F00", "#009E73", "#000000", "#CC79A7", "#56B4E9")


@dataclass(frozen=True)
class Results:
    """Of one experiment on one hardware profile."""

    job: Job
    title: str
    cases: dict[str, Case]
    costs: list[Json]
    observations: list[Json]
    comparisons: list[Json]
    noise: list[Json]
    rankings: list[Json]
    rates: list[Json]
    derived: list[Json]
    checks: list[Json]
    histograms: list[Json]
    energy: list[Json]
    lifetimes: list[Json]
    # All of its rows in summary.csv.
    rows: list[Json]
    # But for these, which were measured elsewhere.
    imported: list[Json]

    @property
    def name(self) -> str:
        return self.job.stem.replace(".", "-")

    def relabelled(self, labels: Mapping[str, str]) -> "Results":
        cases = {n: replace(c, label=labels.get(n, c.label)) for n, c in self.cases.items()}
        return replace(self, cases=cases)

    def narrowed(self, title: str, names: list[str]) -> "Results":
        """To these cases, in this order."""
        wanted = set(names)
        tables: Json = {
            field: [row for row in getattr(self, field) if row["case"] in wanted]
            for field in (
                "costs",
                "observations",
                "comparisons",
                "rates",
                "derived",
                "histograms",
                "energy",
                "lifetimes",
                "rows",
            )
        }
        suffix = self.title.removeprefix(self.job.experiment.title)
        cases = {name: self.cases[name] for name in names if name in self.cases}
        return replace(self, title=title + suffix, cases=cases | self.cases, imported=[], **tables)

    @property
    def shown(self) -> list[Case]:
        """The cases that have any results."""
        present = {row["case"] for row in self.rows}
        return [case for name, case in self.cases.items() if name in present]

    def derived_as(self, quantity: str) -> list[Json]:
        return [row for row in self.derived if row["quantity"] == quantity]

    def subject(self, row: Json) -> str:
        """A row's operation, and whatever else tells it from the case's other rows."""
        if row.get("lines"):
            return f"A load of {row['lines']:,.0f} lines"
        several = len(self.job.experiment.messages) > 1 and row["message_bytes"] is not None
        return self.op_title(row["op"]) + (f" {size_text(row['message_bytes'])}" if several else "")

    def op_title(self, op: str) -> str:
        schemes = [case.scheme for case in self.cases.values()]
        return next((s for s in schemes if op in s.operations), schemes[0]).operation(op).title

    def groups(self) -> dict[tuple[str, float | None, float | None, str], list[Json]]:
        """The costs that are compared with each other, cheapest first."""
        groups = defaultdict(list)
        for row in self.costs:
            group = self.job.experiment.group_of(self.cases[row["case"]])
            groups[row["op"], row["message_bytes"], row["lines"], group].append(row)
        return {key: sorted(rows, key=cost) for key, rows in groups.items()}

    def observed(self, case: str, quantity: str) -> Json | None:
        matching = (r for r in self.observations if (r["case"], r["quantity"]) == (case, quantity))
        return next(matching, None)

    def size(self, case: str, quantity: str) -> Json | None:
        """Without a container, which only some schemes have."""
        return self.observed(case, f"bare_{quantity}") or self.observed(case, quantity)


def find_ratio(rows: list[Json], of: Json, baseline: str | None = None) -> Json | None:
    for row in rows:
        same = all(row[key] == of[key] for key in ("case", "op", "message_bytes", "lines"))
        if same and baseline in (None, row["baseline"]) and row["ratio"] is not None:
            return row
    return None


def ratio_of(row: Json) -> tuple[float, float, float]:
    nan = float("nan")
    return row["ratio"], row["ratio_low"] or nan, row["ratio_high"] or nan


class Run:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stored = StoredRun(plan.folder)
        self.description = self.stored.description
        self.checks = self.stored.table("checks")
        self.claims = self.stored.table("claims")
        self.cases = {case.name: case for job in plan.jobs for case in job.experiment.members}
        self.colours = _colours(list(self.cases.values()))
        self.case_rows = self.stored.table("cases")
        summary, comparisons, rankings, derived, checks, histograms, energy, lifetimes = (
            _by_job(self.stored.table(name))
            for name in (
                "summary",
                "comparisons",
                "rankings",
                "derived",
                "checks",
                "histograms",
                "energy",
                "lifetimes",
            )
        )
        imported = _by_job(self.stored.imported)
        several = sum(not profile.counts for profile in plan.settings.hardware) > 1
        self.results = [
            Results(
                job=job,
                title=job.experiment.title + f" ({job.hardware.title})" * several,
                cases={case.name: _as_labelled(job, case) for case in job.experiment.members},
                costs=[
                    row
                    for row in summary[job.stem]
                    if row["metric"] == "ns"
                    and row["kind"] not in ("simulated", "modelled")
                    and row["op"] not in COMPOSED
                ],
                observations=[row for row in summary[job.stem] if row["quantity"]],
                comparisons=[r for r in comparisons[job.stem] if r["case"] != r["baseline"]],
                noise=[
                    r for r in comparisons[job.stem] if r["case"] == r["baseline"] and r["ratio"]
                ],
                rankings=rankings[job.stem],
                rates=[row for row in summary[job.stem] if row["metric"] == "per_second"],
                derived=derived[job.stem],
                checks=checks[job.stem],
                histograms=histograms[job.stem],
                energy=energy[job.stem],
                lifetimes=lifetimes[job.stem],
                rows=summary[job.stem],
                imported=imported[job.stem],
            )
            for job in plan.jobs
        ]

    def of_study(self, study: Study) -> list[Results]:
        return [
            results
            for results in self.results
            if results.job.study is study and results.job.is_primary
        ]


def _as_labelled(job: Job, case: Case) -> Case:
    return replace(case, label=job.experiment.labels.get(case, case.label))


def _by_job(rows: list[Json]) -> dict[str, list[Json]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[f"{row['study']}.{row['experiment']}.{row['hardware']}"].append(row)
    return grouped


def _colours(cases: list[Case]) -> dict[str, str]:
    """By scheme. One that declares no colour gets a spare one, while there are any."""
    colours = {case.scheme.name: case.scheme.colour for case in cases if case.scheme.colour}
    spare = [colour for colour in SPARE_COLOURS if colour not in colours.values()]
    for name in sorted({case.scheme.name for case in cases} - colours.keys()):
        channels = colorsys.hls_to_rgb(int(fingerprint(name), 16) % 360 / 360, 0.35, 0.6)
        made_up = "#" + "".join(f"{round(255 * channel):02X}" for channel in channels)
        colours[name] = spare.pop(0) if spare else made_up
    return colours
