"""Where the workflow's own files and the cache are."""

import os
import re
from pathlib import Path

from .errors import InputError, MachineError, explain

_PACKAGE = Path(__file__).resolve().parent

# A wheel has the workflow's files inside the package. In a checkout they are two folders up.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
REFERENCE_RUN = ROOT / "results/reference"


def layers(project: Path, relative: str) -> list[Path]:
    """List the built-in file or folder at this path, then the project's own, if each exists."""
    candidates = [ROOT / relative]
    if project.resolve() != ROOT:
        candidates.append(project / relative)
    return [path for path in candidates if path.exists()]


def shown(path: Path) -> str:
    """Format a path for a message: relative to the working folder if it is inside that."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def cache_root() -> Path:
    """Return the cache's folder. Raise InputError if gcc and R cannot work with its path."""
    # Imported here because every command loads this module, and `--help` needs no cache.
    import platformdirs

    chosen = os.environ.get("SIGBENCH_CACHE") or platformdirs.user_cache_dir("sigbench")
    root = Path(chosen).expanduser().resolve()
    if re.search(r"[\s:,'\"$]", str(root)):
        raise InputError(
            f"the cache folder '{root}' has a space or one of :,'\"$ in its path, where gcc and R "
            "cannot work; set SIGBENCH_CACHE to another folder"
        )
    return root


def cache_folder(name: str) -> Path:
    """Return a folder in the cache, creating it if need be."""
    folder = cache_root() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MachineError(
            f"cannot use the cache folder ({explain(error)}); set SIGBENCH_CACHE to another"
        ) from None
    return folder
