"""All that sigbench takes from Snakemake beyond its documented interface.

If a new release of Snakemake breaks the workflow, the cause is most likely in this file.
"""

import logging
import os
import re
import sys
from pathlib import Path
from typing import Any

from ..errors import MachineError, SigbenchError, explain
from ..files import Json
from .invocation import STAGE, Invocation, plan_run
from .plan import ON_CLUSTER, Plan

# Snakemake logs lines that start like this around every job, even when it is told to be quiet.
CHATTER = ("Select jobs", "Execute ", "Using shell", "Assuming unrestricted", "Building DAG")


def begin(config: Json, workflow: Any) -> Plan:
    """Plan the run that this `snakemake` command asks for, or exit with a plain message."""
    logging.getLogger("snakemake.logging").addFilter(_is_worth_logging)
    # On a full disk, each line that Snakemake cannot log would otherwise print a traceback.
    logging.raiseExceptions = False
    try:
        return plan_run(dict(config), _invocation(workflow))
    except SigbenchError as error:
        message, status = str(error), error.exit_status
    except OSError as error:
        message, status = explain(error), MachineError.exit_status
    print(f"sigbench: {message}", file=sys.stderr, flush=True)
    # Snakemake would wrap any exception, even SystemExit, in a traceback.
    os._exit(status)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Drop the chatter, and Snakemake's account of a failed verdict, which reads like a crash."""
    text = str(record.msg)
    return not text.startswith(CHATTER) and f"{STAGE} verdict" not in text


def _invocation(workflow: Any) -> Invocation:
    from snakemake.cli import parse_args

    # Snakemake tells a workflow its targets and its executor only after it has read the rules.
    arguments = parse_args(sys.argv[1:])[1]
    snakefile = Path(str(workflow.main_snakefile)).read_text()
    return Invocation(
        targets=[str(target) for target in arguments.targets or ()],
        own_rules=re.findall(r"rule (\w+):", snakefile),
        uses_slurm=arguments.executor == "slurm",
        is_main_process=workflow.is_main_process,
        is_dry_run=workflow.output_settings.dryrun,
    )


def lift_rate_limit(workflow: Any) -> None:
    """Turn off Snakemake's limit on jobs per second, except on a cluster.

    Under that limit Snakemake wakes once a second for each job that it has ever run, and so takes
    a growing share of a core while sigbench measures.
    """
    if ON_CLUSTER not in os.environ:
        workflow.scheduler.job_rate_limiter = None
