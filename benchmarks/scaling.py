"""With ten times the samples, and ten times the cases, do the stages grow at most linearly?"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sigbench.config.settings import read_settings
from sigbench.pipeline.invocation import STAGE
from sigbench.pipeline.outline import Outline
from sigbench.pipeline.plan import Plan
from targets import Targets

CASES, TRIALS, MAX_BYTES = 20, 20_000, 2 * 10**9
RUN = shlex.join([sys.executable, "-m", "sigbench", "run"])
STAGES = {
    "planning": f"{RUN} --dry-run",
    "analysis": f"{STAGE} analyse",
    "reporting": f"{STAGE} report results/smoke",
}


def cost(command: str, project: Path) -> tuple[float, int]:
    """Run a command, and return its seconds and the peak bytes of its largest process."""
    started = time.monotonic()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, shell=True, cwd=project, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.monotonic() - started, usage.ru_maxrss * 1024


def costs(cases: int, trials: int) -> dict[str, tuple[float, int]]:
    """Make a run of this size, and return the cost of each stage.

    All cases are in one experiment, where a stage could grow by comparing each with every other.
    """
    salts = list(range(cases // 4))
    grid = {"hash": ["sha1", "sha224", "sha256", "sha384"], "salt": salts}
    entry = {"case": "rsa-pss:bits=1024,e=3", "vary": grid}
    experiment = {"operations": ["verify"], "seconds": 1, "cases": [entry]}
    settings = {"studies": "large", "runtime": "native", "preset": "smoke", "trials": trials}
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        (project / "config/studies").mkdir(parents=True)
        (project / "config/config.yaml").write_text(json.dumps(settings))
        study = {"title": "Large", "experiments": {"all": experiment}}
        (project / "config/studies/large.yaml").write_text(json.dumps(study))
        subprocess.run(RUN, shell=True, cwd=project, check=True, stdout=subprocess.DEVNULL)
        Outline.of(Plan(read_settings(project, {})), {}).hand_down()
        return {name: cost(command, project) for name, command in STAGES.items()}


def main() -> None:
    targets, usual = Targets(), costs(CASES, TRIALS)
    for what, size in (("samples", (CASES, 10 * TRIALS)), ("cases", (10 * CASES, TRIALS))):
        for stage, (seconds, memory) in costs(*size).items():
            growth = seconds / usual[stage][0]
            targets.report(
                f"10× the {what}: {stage} takes {seconds:.1f} s, {growth:.1f}× as long, "
                f"and {memory / 1e6:.0f} MB",
                met=growth <= 10 and memory < MAX_BYTES,
            )
    targets.exit()


main()
