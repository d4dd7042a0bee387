"""The analysis stage: from all of a run's measurements to its tables and run.json."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace

from ..analysis import rows
from ..analysis.choices import Field
from ..analysis.counted import call_rows, counted_row, exact_comparisons
from ..analysis.delays import delay_rows
from ..analysis.derived import as_rate, derived_rows, whole_loads
from ..analysis.energy import energy_rows, modelled_rows
from ..analysis.lifetimes import launch_rows, lifetime_rows, lifetimes_of
from ..analysis.numbers import number_row
from ..analysis.simulated import simulated_rows
from ..analysis.timings import Timing, read_timings
from ..analysis.verdicts import Evidence, claim_row
from ..config.cases import Case
from ..files import Json, read_result, write_json, write_text
from ..store.rows import RUN_FORMAT, TABLES
from ..tables import as_csv
from .layout import write_layout
from .plan import Job, Plan

# These parts of a measurement's record become rows, and need not stand in run.json too.
TABULATED = ("format", "checks", "observations", "slots")

Tables = dict[str, Iterable[Json]]


def analyse_run(plan: Plan) -> None:
    records = {job: read_result(job.record) for job in plan.jobs}
    # A case that has failed anywhere is trusted nowhere on that hardware.
    failed = {
        (job.hardware.name, row["case"])
        for job, record in records.items()
        for row in record["checks"]
        if row["status"] == "failed"
    }
    tables: dict[str, list[Json]] = {name: [] for name in TABLES}
    evidence = {job: _tabulate(job, record, failed, tables) for job, record in records.items()}
    tables["claims"] = list(_claim_rows(plan, evidence))
    tables["numbers"] = list(_number_rows(plan, evidence))
    cases = dict.fromkeys(case for job in plan.jobs for case in job.experiment.members)
    tables["cases"] = [rows.case_row(case) for case in cases]
    for name, columns in TABLES.items():
        write_text(plan.table(name), as_csv(tables[name], columns.columns()))
    resolved = {"runtime": plan.settings.runtime, "studies": [study.name for study in plan.studies]}
    write_json(plan.stored_settings, plan.settings.values | resolved)
    write_layout(plan)
    counts = {"rows": {name: len(tables[name]) for name in TABLES}}
    write_json(plan.folder / "run.json", _describe_run(plan, records.values()) | counts)


def _tabulate(
    job: Job, record: Json, failed: set[tuple[str, str]], tables: dict[str, list[Json]]
) -> Evidence:
    """Adds the job's rows, and returns what claims may rest on."""
    context = {
        "study": job.study.name,
        "experiment": job.experiment.name,
        "hardware": job.hardware.name,
        "machine": job.settings.machine or record["machine"]["cpu"],
    }
    trusted = {c.name: c for c in job.experiment.cases if (job.hardware.name, c.name) not in failed}
    tabulate = {"simulated": _simulated, "instructions": _counted}.get(job.method, _timed)
    added, evidence = tabulate(job, record, trusted)
    for name, new_rows in (added | {"checks": record["checks"]}).items():
        tables[name] += [row | context for row in new_rows]
    if job.is_primary:
        tables["summary"] += [context | row for row in job.experiment.imported]
    return evidence


def _simulated(job: Job, record: Json, trusted: dict[str, Case]) -> tuple[Tables, Evidence]:
    models = job.study.energy
    summary = [
        row
        for name, case in trusted.items()
        for row in simulated_rows(case, record["observations"][name], job.hardware.hertz)
    ]
    energy = list(energy_rows(models, summary))
    summary += modelled_rows(models, energy, "cryptography", "joules")
    outlook = [
        row for name in ("share", "days") for row in modelled_rows(models, energy, name, name)
    ]
    added: Tables = {"summary": summary, "comparisons": exact_comparisons(summary, "cycles")}
    return added | {"energy": energy}, Evidence((), summary + outlook)


def _counted(job: Job, record: Json, trusted: dict[str, Case]) -> tuple[Tables, Evidence]:
    seen = [(case, one) for name, case in trusted.items() for one in record["observations"][name]]
    summary = [counted_row(*pair) for pair in seen]
    calls = [row for pair in seen for row in call_rows(*pair)]
    comparisons = exact_comparisons(summary, "instructions")
    return {"summary": summary, "comparisons": comparisons, "instructions": calls}, Evidence()


def _timed(job: Job, record: Json, trusted: dict[str, Case]) -> tuple[Tables, Evidence]:
    slots = {s["slot"]: trusted[s["case"]] for s in record["slots"] if s["case"] in trusted}
    by_slot = {slot["slot"]: slot for slot in record["slots"]}
    everything = [
        replace(
            timing,
            lines=by_slot[timing.slot]["lines"],
            workers=by_slot[timing.slot]["workers"],
            group=job.experiment.group_of(timing.case),
        )
        for timing in read_timings(job.samples, slots)
    ]
    order = {op: position for position, op in enumerate(job.experiment.operations)}
    everything.sort(key=lambda timing: order.get(timing.op, len(order)))
    if job.experiment.method == "loads":
        everything = list(whole_loads(everything, job.experiment.lines))
    timings = [timing for timing in everything if not by_slot[timing.slot]["twin"]]
    summary = [rows.summary_row(t, metric, record) for t in timings for metric in t.slices]
    observed = [
        rows.observation_row(case, observation)
        for name, case in trusted.items()
        for observation in record["observations"][name]
    ]
    observed += delay_rows(timings) if job.experiment.delay else []
    lived = job.experiment.method == "lifetimes"
    lifetimes = lifetimes_of(job.experiment, timings, record["observations"]) if lived else []
    observed += [
        r for one in lifetimes for r in lifetime_rows(one, job.experiment.messages[0].size)
    ]
    launches = [row for one in lifetimes for row in launch_rows(one)]
    added: Tables = {
        "summary": [as_rate(row) if row["workers"] else row for row in summary] + observed,
        "lifetimes": launches,
        "derived": derived_rows(timings),
        "comparisons": rows.comparison_rows(everything),
        "rankings": rows.ranking_rows(timings),
        "histograms": [r for t in timings if _is_drawn(job, t) for r in rows.histogram_rows(t)],
    }
    one_time = [case.name for case in job.experiment.members if case.scheme.one_time]
    return added, Evidence(timings, summary + observed, Field(launches, one_time))


def _is_drawn(job: Job, timing: Timing) -> bool:
    """Histograms of everything would be most of a run's tables."""
    return any(
        figure["kind"] == "histogram"
        and job.experiment.name in figure["experiments"]
        and timing.case.name in figure["cases"]
        and timing.op in figure.get("operations", [timing.op])
        for figure in job.study.figures
    )


def _claim_rows(plan: Plan, evidence: dict[Job, Evidence]) -> Iterator[Json]:
    found: dict[tuple[str, str], dict[str, Evidence]] = defaultdict(dict)
    for job, own in evidence.items():
        found[job.study.name, job.hardware.name][job.experiment.name] = own
    for study in plan.studies:
        for claim in study.claims:
            profiles = plan.settings.hardware_for(study.methods[claim.experiment])
            for hardware in (profile for profile in profiles if not profile.counts):
                row = claim_row(claim, found[study.name, hardware.name])
                yield row | {"study": study.name, "hardware": hardware.name}


def _number_rows(plan: Plan, evidence: dict[Job, Evidence]) -> Iterator[Json]:
    """Each is from the first hardware profile that runs its experiment."""
    first = {(j.study.name, j.experiment.name): j for j in reversed(plan.jobs) if j.is_primary}
    for study in plan.studies:
        for macro in study.macros:
            job = first.get((study.name, macro.experiment))
            yield number_row(macro, evidence[job] if job else Evidence()) | {
                "study": study.name,
                "hardware": job and job.hardware.name,
                "experiment": macro.experiment,
            }


def _describe_run(plan: Plan, records: Iterable[Json]) -> Json:
    settings = plan.settings
    description: Json = {
        "format": RUN_FORMAT,
        "run": settings.run,
        "preset": settings.preset,
        "sampling": asdict(settings.sampling)
        | {"effort": settings.effort, "trials": settings.trials},
        "studies": [study.name for study in plan.studies],
        "skipped": plan.skipped,
        "titles": {
            "hardware": {job.hardware.name: job.hardware.title for job in plan.jobs},
            "studies": {study.name: study.title for study in plan.studies},
            "experiments": {
                f"{job.study.name}.{job.experiment.name}": job.experiment.title for job in plan.jobs
            },
        },
        "implementations": {},
        "measurements": [],
    }
    for record in records:
        description["implementations"] |= record["implementations"]
        kept = {key: value for key, value in record.items() if key not in TABULATED}
        description["measurements"].append(
            kept | {"implementations": list(record["implementations"])}
        )
    return description
