"""publish.py RUN: makes that run's main tables, provenance and a few figures the reference run."""

import re
import shutil
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

from sigbench.errors import InputError
from sigbench.paths import REFERENCE_RUN, ROOT
from sigbench.store.run import StoredRun

# Those that `recommend`, `compare` and `combine` read, and the claims.
TABLES = ("summary", "comparisons", "derived", "checks", "claims", "cases", "instructions")
FILES = ("run.json", *(f"{name}.csv" for name in TABLES))
FIGURES = ("baselines-tradeoff.svg", "fast-signing-recovery.svg")
MAX_BYTES = 5_000_000
ABSOLUTE_PATH = re.compile(
    r"(?:(?<![\w.)])|(?<=-[IL]))/(home|root|tmp|usr|var|opt|mnt|work|Users)/\S*"
)


def objections(run: StoredRun) -> Iterator[str]:
    """What makes it unfit to be the reference."""
    description = run.description
    if (description["preset"], description["sampling"]["effort"]) != ("paper", 1):
        yield "it is not the paper preset, at its own effort"
    studies = {path.stem for path in (ROOT / "config/studies").glob("*.yaml")}
    for name in sorted(studies - set(description["studies"])):
        yield f"it lacks the study {name}"
    if not all(run.facts("commit")) or any(run.facts("uncommitted_changes")):
        yield "it was not measured on a clean commit"
    for row in run.table("checks"):
        if row["status"] == "failed":
            yield f"{row['case']} failed a check"
    if sum((run.folder / name).stat().st_size for name in FILES) > MAX_BYTES:
        yield f"it has over {MAX_BYTES:,} bytes"
    for name in FILES:
        if path := ABSOLUTE_PATH.search((run.folder / name).read_text()):
            yield f"{name} names the path {path[0]}"


def publish(run: StoredRun) -> None:
    found = list(objections(run))
    host = re.compile(rf'(^|[,"]){re.escape(socket.gethostname())}[,"]', re.MULTILINE)
    found += [f"{n} names this machine" for n in FILES if host.search((run.folder / n).read_text())]
    figures = [run.folder / "report/figures" / name for name in FIGURES]
    found += [f"its report lacks {path.name}" for path in figures if not path.is_file()]
    if found:
        raise InputError(f"{run.name} cannot be the reference run: {'; '.join(found)}")
    shutil.rmtree(REFERENCE_RUN, ignore_errors=True)
    (REFERENCE_RUN / "figures").mkdir(parents=True)
    for name in FILES:
        shutil.copy(run.folder / name, REFERENCE_RUN)
    for path in figures:
        shutil.copy(path, REFERENCE_RUN / "figures")


if __name__ == "__main__":
    try:
        publish(StoredRun(Path(sys.argv[1])))
    except InputError as error:
        sys.exit(str(error))
