"""What happens around one `snakemake` command: refusals, and the last line."""

import atexit
import csv
import logging
import os
import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..builds.docker import choose_runtime
from ..builds.targets.avr_tools import ensure_avr_tools
from ..checks.runner import is_unavailable
from ..config.settings import read_settings
from ..config.studies import RULE_NAMES
from ..errors import InputError, MachineError, SigbenchError, Unavailable, explain, unknown
from ..files import Json, read_cached
from ..paths import ROOT, layers
from ..store.run import EMULATED, emulator_of
from ..units import counted
from .estimate import estimate
from .outline import VARIABLE, Outline
from .plan import ON_CLUSTER, Plan
from .run_folder import claim, lack_of_room, restore_results

# With exec, a stage is Snakemake's own child, and so learns when Snakemake is killed.
STAGE = f"exec {shlex.quote(sys.executable)} -P -m sigbench.pipeline.stages"
# Snakemake says these around every job, even when it is told to be quiet.
CHATTER = ("Select jobs", "Execute ", "Using shell", "Assuming unrestricted", "Building DAG")


def _is_worth_saying(record: logging.LogRecord) -> bool:
    """The verdict lists the failed cases itself, and Snakemake's account of it reads as a crash."""
    text = str(record.msg)
    return not text.startswith(CHATTER) and f"{STAGE} verdict" not in text


def begin(config: Json, workflow: Any) -> Plan:
    logging.getLogger("snakemake.logging").addFilter(_is_worth_saying)
    # On a full disk, each line that Snakemake cannot log would bring a traceback.
    logging.raiseExceptions = False
    try:
        return _begin(dict(config), workflow)
    except SigbenchError as error:
        message, status = str(error), error.exit_status
    except OSError as error:
        message, status = explain(error), MachineError.exit_status
    print(f"sigbench: {message}", file=sys.stderr, flush=True)
    # Snakemake would wrap any exception, even SystemExit, in a traceback.
    os._exit(status)


def _begin(overrides: Json, workflow: Any) -> Plan:
    if not workflow.is_main_process and VARIABLE in os.environ:
        # A job on a cluster takes the studies and the runtime that were chosen for the run.
        return Outline.handed_down().plan()
    arguments = _arguments()
    if arguments.executor == "slurm":
        os.environ[ON_CLUSTER] = "1"
    settings = read_settings(Path.cwd(), overrides)
    plan = Plan(replace(settings, runtime=choose_runtime(settings.runtime)))
    targets = [str(target) for target in arguments.targets or ()]
    # The Snakefile that includes this workflow may go on with rules of its own.
    own_rules = re.findall(r"rule (\w+):", Path(str(workflow.main_snakefile)).read_text())
    for target in targets:
        is_file = "/" in target or "." in target
        if not is_file and target not in (*RULE_NAMES, *plan.known_studies, *own_rules):
            raise InputError(unknown("target", target, ["reproduce-all", *plan.known_studies]))
    requested = tuple(target for target in targets if target in plan.known_studies)
    if not requested or "reproduce-all" in targets:
        requested += tuple(study.name for study in plan.studies)
    # The run's tables and report keep the studies that it already has.
    plan.select(requested + plan.measured_studies())
    if not plan.jobs:
        raise InputError(
            f"no experiment of {', '.join(requested)} is in the preset {settings.preset}, "
            "and runs on the chosen hardware"
            + "".join(f"; {one['hardware']}: {one['reason']}" for one in plan.skipped)
        )
    Outline.of(plan, overrides).hand_down()
    if workflow.is_main_process and (outlook := estimate(plan)):
        print(outlook, file=sys.stderr)
    if workflow.is_main_process and not workflow.output_settings.dryrun:
        claim(plan)
        _forget_skipped(plan)
        atexit.register(_say_how_it_ended, plan)
    return plan


def lift_rate_limit(workflow: Any) -> None:
    """Under its limit on jobs a second, Snakemake wakes once a second for each job that it has
    ever run, and so takes a growing share of a core while sigbench measures."""
    if ON_CLUSTER not in os.environ:
        workflow.scheduler.job_rate_limiter = None


def _arguments() -> Any:
    """Snakemake tells a workflow its targets and its executor only later."""
    from snakemake.cli import parse_args

    return parse_args(sys.argv[1:])[1]


def _forget_skipped(plan: Plan) -> None:
    """Once the tools that they lacked can be had."""
    for job in (job for job in plan.jobs if job.experiment.method == "simulated"):
        if any(map(is_unavailable, (read_cached(job.record) or {}).get("checks", ()))):
            try:
                ensure_avr_tools()
            except Unavailable:
                return
            for path in (job.checked, job.samples, job.record):
                path.unlink(missing_ok=True)


def _checks(plan: Plan) -> list[Json]:
    with plan.table("checks").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def failed_checks(plan: Plan) -> list[Json]:
    rows = [row for row in _checks(plan) if row["status"] == "failed"]
    return list({(row["hardware"], row["case"]): row for row in rows}.values())


def _say_how_it_ended(plan: Plan) -> None:
    restored = restore_results(plan)
    needed = [*plan.results, *(job.record for job in plan.jobs)]
    if (
        restored
        or not all(path.exists() for path in (plan.report, *needed))
        or any(path.stat().st_mtime > plan.report.stat().st_mtime for path in needed)
    ):
        if lack := lack_of_room(plan.folder):
            print(f"sigbench: {lack}", file=sys.stderr)
        print(f"{plan.folder} is not complete; the same command resumes it", file=sys.stderr)
        return
    failures = failed_checks(plan)
    warning = f"{counted(len(failures), 'case')} failed. " if failures else ""
    for study, reason in {
        r["study"]: r["detail"] for r in _checks(plan) if is_unavailable(r)
    }.items():
        print(f"SKIPPED {study}: {reason}", file=sys.stderr)
    for name, reason in {
        one["hardware"]: one["reason"] for one in plan.skipped if not one["cases"]
    }.items():
        print(f"SKIPPED the hardware profile {name}: {reason}", file=sys.stderr)
    if name := emulator_of(read_cached(plan.folder / "run.json") or {}):
        print(f"warning: {EMULATED.format(name)}", file=sys.stderr)
    sys.stderr.flush()
    print(f"{warning}The report is at {plan.report}")


def analysis_sources(plan: Plan) -> list[Path]:
    """What the tables depend on, beside the measurements."""
    described = {one.folder / "impl.yaml" for job in plan.jobs for one in job.implementations}
    code = [*_package_files("analysis"), Path(__file__).with_name("layout.py")]
    named = [Path(name) for study in plan.studies for name in study.files]
    workloads = layers(plan.settings.project, "config/workloads.yaml")
    profiles = layers(plan.settings.project, "config/hardware.yaml")
    return [
        *code,
        *sorted(described),
        *workloads,
        *profiles,
        *(s.path for s in plan.studies),
        *named,
    ]


def report_sources(plan: Plan) -> list[Path]:
    drawing = [p for p in (ROOT / "reports").rglob("*") if p.suffix in (".R", ".css", ".js")]
    return [*_package_files("report"), *sorted(drawing)]


def _package_files(name: str) -> list[Path]:
    return sorted((Path(__file__).parents[1] / name).glob("*.py"))
