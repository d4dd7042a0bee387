"""A bundle's README: how to check it, and each claim's command and minutes."""

import math
import shlex

from tabulate import tabulate

from ...pipeline.estimate import SECONDS_PER_STUDY, job_seconds
from ...pipeline.plan import Plan
from ...store.run import StoredRun
from .archive import CHECKSUMS, PROJECT

TEXT = """\
# Artifact: {title}

This holds the code, the configuration and the raw samples behind the paper's measurements, and the
sigbench that made them. It needs Linux, Python 3.11 or later, and a network for the first set-up.

```sh
sha256sum --check --quiet {checksums}
python3 -m venv .venv
.venv/bin/pip install --constraint requirements.txt {wheel}
.venv/bin/sigbench reproduce . --redraw    # the tables and figures, from our samples
.venv/bin/sigbench reproduce .             # measures again: about {minutes} min after set-up
```

Measuring sets your ratios and verdicts beside ours. Times belong to a machine; ours was {machine}.

## Claims

{claims}

## Contents

| Path | Content |
|---|---|
| `{project}/{run}/report/index.html` | the report, with figures and tables beside it |
| `{project}/{run}/samples/` | every timed call |
| `{project}/{run}/run.json` | the machine, compilers, flags and exact packages |
| `{project}/` | the configuration and the sources. Those that come with sigbench are in its wheel |
"""


def _cell(text: object) -> str:
    """Escape text for one cell of a Markdown table."""
    plain = " ".join(str(text).split())
    return "".join(f"\\{c}" if c in "\\`*_<>|[]&" else c for c in plain)


def readme(plan: Plan, run: StoredRun, wheel: str) -> str:
    taken = {
        (m["study"], m["experiment"], m["hardware"]): m["seconds"]
        for m in run.description["measurements"]
    }
    seconds = dict.fromkeys((study.name for study in plan.studies), float(SECONDS_PER_STUDY))
    for job in plan.jobs:
        measuring = taken[job.study.name, job.experiment.name, job.hardware.name]
        seconds[job.study.name] += job_seconds(job) - job.experiment.seconds + measuring
    rows = []
    for study in plan.studies:
        command = f"`sigbench reproduce . --studies {shlex.quote(study.name)}`"
        claims = [(row.text, row.verdict) for row in run.claims if row.study == study.name]
        for text, verdict in claims or [
            (f"The figures and tables of {run.title('studies', study.name)}", "")
        ]:
            rows.append((_cell(text), verdict, command, math.ceil(seconds[study.name] / 60)))
    return TEXT.format(
        title=_cell(", ".join(run.title("studies", study.name) for study in plan.studies)),
        checksums=CHECKSUMS,
        wheel=wheel,
        minutes=math.ceil(sum(seconds.values()) / 60),
        machine=_cell(run.description["measurements"][0]["machine"]["cpu"]),
        claims=tabulate(rows, ("Claim", "Our verdict", "Command", "Minutes"), "github"),
        project=PROJECT,
        run=plan.folder,
    )
