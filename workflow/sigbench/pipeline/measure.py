"""The measuring stage: one experiment on one hardware profile."""

import glob
import importlib.metadata
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from ..builds.environments import ensure_environment
from ..checks.inputs import CaseInputs
from ..checks.runner import CheckResult
from ..config.cases import Case
from ..drivers.pool import DriverPool
from ..files import Json, read_result, whole_file, write_json
from ..progress import ProgressBar
from ..store.rows import RUN_FORMAT
from ..timing.instructions import count_instructions
from ..timing.loads import affordable_loads, line_costs
from ..timing.measurement import make_series, measure
from ..timing.schedule import Budget
from ..timing.series import Slot
from ..timing.throughput import worker_counts
from .plan import Job

# An interpreter starts so slowly that the usual share would allow only the fewest launches.
INTERPRETER_OVERHEAD = 0.3


def measure_job(job: Job, before: float, after: float) -> None:
    """`before` and `after` are the seconds of the run's other measurements."""
    settings, experiment = job.settings, job.experiment
    checked = read_result(job.checked)
    examinations = {name: CheckResult.from_json(one) for name, one in checked["cases"].items()}
    sampling = settings.sampling
    budget = Budget(experiment.seconds, sampling.launches, sampling.precision, settings.trials)
    if any(case.implementation.language != "c" for case in experiment.cases):
        budget = replace(budget, overhead=INTERPRETER_OVERHEAD)
    budget = replace(budget, overhead=experiment.launching or budget.overhead)
    passed = {c: m for c in experiment.cases if (m := examinations[c.name].material)}
    observations = {name: one.observations for name, one in examinations.items()}
    with DriverPool(settings, job.hardware, job.logs) as pool, whole_file(job.samples) as samples:
        series = [
            one
            for slot in _slots(pool, job, passed, budget)
            for one in make_series(slot, experiment.cases[slot.case], experiment.messages)
        ]
        if job.hardware.counts:
            # No bar, since several count at once.
            print(f"Counting {job.title}", file=sys.stderr)
            record = measure(pool, [], budget, samples, lambda _: None, job.method)
            started = time.monotonic()
            record["checks"] += count_instructions(pool, series, experiment.seconds, observations)
            record["seconds"] = round(time.monotonic() - started, 3)
        else:
            with ProgressBar(f"Measuring {job.title}", experiment.seconds, before, after) as bar:
                record = measure(pool, series, budget, samples, bar, job.method)
    record["implementations"] = checked["implementations"] | record["implementations"]
    record["checks"] = [row for e in examinations.values() for row in e.checks] + record["checks"]
    record["observations"] = observations
    for name in job.tools:
        record["tools"] = ensure_environment(name).packages
    write_json(job.record, _provenance(job) | record)
    _remove_superseded(job)


def _slots(
    pool: DriverPool, job: Job, passed: dict[Case, CaseInputs], budget: Budget
) -> list[Slot]:
    experiment = job.experiment
    places: list[tuple[Case, Json]] = [(case, {}) for case in passed]
    if job.method in ("interleaved", "lifetimes"):
        places += [(case, {"twin": True}) for case in list(passed)[:1]]
        places = [(case, details | {"periods": experiment.periods}) for case, details in places]
    elif experiment.method == "throughput":
        counts = worker_counts(experiment.workers)
        places = [(case, {"workers": count}) for case in passed for count in counts]
    elif experiment.method == "loads":
        costs = line_costs(pool, passed, experiment.messages)
        loads = affordable_loads(costs, experiment.lines, budget)
        places = [(case, {"lines": lines}) for case, lines in loads]
    return [Slot(i, case, passed[case], **details) for i, (case, details) in enumerate(places)]


def _provenance(job: Job) -> Json:
    return {
        "format": RUN_FORMAT,
        "study": job.study.name,
        "experiment": job.experiment.name,
        "hardware": job.hardware.name,
        "method": job.method,
        **({"limits": dict(job.hardware.limits)} if job.hardware.limits else {}),
        "sigbench": importlib.metadata.version("sigbench"),
        **_commit(job.settings.project),
        **({"hertz": job.hardware.hertz} if job.hardware.simulates else {}),
        **({"periods": job.experiment.periods} if job.experiment.periods else {}),
        "runtime": job.settings.runtime,
        "variables": dict(job.hardware.environment),
        "seed": job.settings.seed,
        "messages": [{"bytes": m.size, "origin": m.origin} for m in job.experiment.messages],
    }


def _commit(project: Path) -> Json:
    def git(*arguments: str) -> str:
        command = ["git", "-C", str(project), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    try:
        changes = git("--no-optional-locks", "status", "--porcelain", "--", ".", ":!results")
        return {"commit": git("rev-parse", "HEAD"), "uncommitted_changes": bool(changes)}
    except (OSError, subprocess.CalledProcessError):
        return {"commit": None, "uncommitted_changes": None}


def _remove_superseded(job: Job) -> None:
    for folder in (job.samples.parent, job.checked.parent):
        for path in folder.glob(f"{glob.escape(job.stem)}.*"):
            if not path.name.startswith(job.name):
                path.unlink()
