"""python -m sigbench.pipeline.stages STAGE ARGUMENT...: what each Snakemake rule runs."""

import ctypes
import shutil
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from ..builds.building import ensure_build
from ..builds.environments import ensure_environment
from ..checks.runner import Examiner
from ..config.implementations import Implementation
from ..drivers.pool import DriverPool, install
from ..errors import CaseFailure, InputError, MachineError, SigbenchError, explain
from ..files import Json, write_json
from ..interrupts import INTERRUPTED, listen_for_interrupts
from ..units import counted
from .outline import Outline
from .plan import Job

PR_SET_PDEATHSIG = 1
CHANGED = "the configuration or the sources have changed since the run began; start it again"


def environment(outline: Outline, name: str, output: str) -> None:
    write_json(Path(output), ensure_environment(outline.environments[name]).provenance())


def _write_stamp(output: str, make: Callable[[], Json]) -> None:
    """A build that fails is data: the check of each of its cases reports it."""
    try:
        stamp = make()
    except CaseFailure as failure:
        stamp = {"failure": str(failure)}
    write_json(Path(output), stamp)


def _implementation(outline: Outline, name: str) -> Implementation:
    plan = outline.plan(outline.builds[name])
    if name not in plan.builds:
        raise InputError(CHANGED)
    return plan.builds[name]


def _job(outline: Outline, name: str) -> Job:
    for job in outline.plan(name.partition(".")[0]).known_jobs:
        if job.name == name:
            return job
    raise InputError(CHANGED)


def build(outline: Outline, name: str, output: str) -> None:
    _write_stamp(output, lambda: ensure_build(_implementation(outline, name)).provenance)


def image(outline: Outline, name: str, output: str) -> None:
    implementation = _implementation(outline, name)
    _write_stamp(output, lambda: {"image": install(implementation, outline.settings()).image})


def check(outline: Outline, name: str) -> None:
    job = _job(outline, name)
    experiment = job.experiment
    print(f"Checking {job.title}: {counted(len(experiment.cases), 'case')}", file=sys.stderr)
    shutil.rmtree(job.logs, ignore_errors=True)
    with DriverPool(job.settings, job.hardware, job.logs) as pool:
        examinations = {
            case.name: Examiner(
                pool,
                case,
                job.peers[case],
                ops,
                experiment.messages,
                job.key_makers[case],
                experiment.periods,
            ).examine()
            for case, ops in experiment.cases.items()
        }
    own = {case.implementation.key for case in experiment.cases}
    write_json(
        job.checked,
        {
            "cases": {name: found.to_json() for name, found in examinations.items()},
            "implementations": {
                name: one for name, one in pool.provenance().items() if name in own
            },
        },
    )


def measure(outline: Outline, name: str) -> None:
    # Each stage imports its own code, so that the others start sooner.
    from .measure import measure_job

    job = _job(outline, name)
    measure_job(job, *outline.seconds_around(job))


def analyse(outline: Outline) -> None:
    from .analyse import analyse_run

    print("Analysing", file=sys.stderr)
    analyse_run(outline.plan())


def report(outline: Outline, folder: str) -> None:
    from ..report.writing import write_report

    print("Drawing the report", file=sys.stderr)
    write_report(Path(folder))


def verdict(outline: Outline, output: str) -> None:
    from .invocation import failed_checks

    failures = failed_checks(outline.plan())
    for row in failures:
        print(f"FAILED {row['case']} ({row['check']}): {row['detail']}", file=sys.stderr)
    if failures:
        raise CaseFailure(f"{counted(len(failures), 'case')} failed, and got no timing")
    Path(output).touch()


def main(stage: str, *arguments: str) -> int:
    listen_for_interrupts()
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
    functions: list[Callable[..., None]] = [environment, build, image, check, measure]
    functions += [analyse, report, verdict]
    try:
        function = next(function for function in functions if function.__name__ == stage)
        function(Outline.handed_down(), *arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except SigbenchError as error:
        print(f"sigbench: {error}", file=sys.stderr)
        return error.exit_status
    except OSError as error:
        print(f"sigbench: {explain(error)}", file=sys.stderr)
        return MachineError.exit_status
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
