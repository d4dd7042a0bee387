"""publish.py RUN: makes RUN the reference run, with its main tables, layout and two figures."""

import re
import shutil
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

from sigbench.errors import InputError
from sigbench.paths import REFERENCE_RUN, ROOT
from sigbench.store.layout import LAYOUT_FILE
from sigbench.store.run import StoredRun

# The tables that `recommend`, `compare`, `combine` and `report` need. The rest are too large.
TABLES = ("summary", "comparisons", "derived", "checks", "claims", "cases", "instructions")
FILES = ("run.json", LAYOUT_FILE, *(f"{name}.csv" for name in TABLES))
FIGURES = ("baselines-tradeoff.svg", "fast-signing-recovery.svg")
MAX_BYTES = 5_000_000
ABSOLUTE_PATH = re.compile(
    r"(?:(?<![\w.)])|(?<=-[IL]))/(home|root|tmp|usr|var|opt|mnt|work|Users)/\S*"
)


def _published_files(run: StoredRun) -> list[Path]:
    return [run.folder / name for name in FILES if (run.folder / name).is_file()]


def objections(run: StoredRun) -> Iterator[str]:
    """Give each reason why a run cannot be the reference run."""
    description = run.description
    if (description["preset"], description["sampling"]["effort"]) != ("paper", 1):
        yield "it is not the paper preset, at its own effort"
    studies = {path.stem for path in (ROOT / "config/studies").glob("*.yaml")}
    for name in sorted(studies - set(description["studies"])):
        yield f"it lacks the study {name}"
    if not all(run.facts("commit")) or any(run.facts("uncommitted_changes")):
        yield "it was not measured on a clean commit"
    for row in run.checks:
        if row.failed:
            yield f"{row.case} failed a check"
    for name in FILES:
        if not (run.folder / name).is_file():
            yield f"it lacks {name}"
    files = _published_files(run)
    if sum(file.stat().st_size for file in files) > MAX_BYTES:
        yield f"it has over {MAX_BYTES:,} bytes"
    for file in files:
        if path := ABSOLUTE_PATH.search(file.read_text()):
            yield f"{file.name} names the path {path[0]}"


def publish(run: StoredRun) -> None:
    found = list(objections(run))
    host = re.compile(rf'(^|[,"]){re.escape(socket.gethostname())}[,"]', re.MULTILINE)
    for file in _published_files(run):
        if host.search(file.read_text()):
            found.append(f"{file.name} names this machine")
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
