"""A maintainer's library in a git repository, with a project that watches it."""

import shutil
import subprocess
from pathlib import Path

SAMPLE = Path(__file__).with_name("sample-library")


def commit(folder: Path, message: str) -> str:
    git = ["git", "-C", str(folder), "-c", "user.name=sigbench", "-c", "user.email="]
    subprocess.run([*git, "add", "--all"], check=True)
    subprocess.run(
        [*git, "commit", "--quiet", "--no-gpg-sign", "--allow-empty", "-m", message], check=True
    )
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


def make_library(folder: Path) -> tuple[Path, Path]:
    """Copy the sample, and return the library's new repository and the project beside it."""
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True)
    subprocess.run(
        ["git", "init", "--quiet", "--initial-branch=main", folder / "library"], check=True
    )
    commit(folder / "library", "Start")
    return folder / "library", folder / "project"


def slow_down(library: Path, percent: int) -> str:
    """Commit a change that slows signing by this percentage, by lengthening its main loop."""
    header = library / "include/stir.h"
    header.write_text(
        header.read_text().replace("ROUNDS 600000", f"ROUNDS {6000 * (100 + percent)}")
    )
    return commit(library, f"Stir {percent}% more")
