"""How much of a measuring job's time goes to timed operations? Runs the baselines to find out."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sigbench.builds.docker import choose_runtime
from sigbench.config.settings import read_settings
from sigbench.paths import ROOT
from sigbench.pipeline.invocation import STAGE
from sigbench.pipeline.outline import Outline
from sigbench.pipeline.plan import Plan
from targets import Targets


def main() -> None:
    targets, overrides = Targets(), {"runtime": choose_runtime("auto"), "studies": "baselines"}
    with tempfile.TemporaryDirectory() as project:
        os.chdir(project)
        plan = Plan(read_settings(Path(project), overrides))
        Outline.of(plan, overrides).hand_down()
        snakemake = [str(Path(sys.executable).with_name("snakemake")), "-s", f"{ROOT}/Snakefile"]
        checked = [str(job.checked) for job in plan.jobs]
        subprocess.run([*snakemake, *checked], check=True, capture_output=True)
        (plan.folder / "samples").mkdir()
        for job in plan.jobs:
            if all(case.implementation.language == "c" for case in job.experiment.cases):
                # Time the job's whole process, with its start and its containers.
                started = time.monotonic()
                subprocess.run(
                    f"{STAGE} measure {job.name}", shell=True, check=True, capture_output=True
                )
                seconds = time.monotonic() - started
                share = json.loads(job.record.read_text())["timed_seconds"] / seconds
                targets.report(f"{job.title}: {share:.1%} of {seconds:.1f} s", met=share >= 0.8)
    targets.exit()


main()
