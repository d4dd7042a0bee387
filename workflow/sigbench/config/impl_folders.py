"""Finds the implementations and the libraries in a folder `impls/`.

A folder with an impl.yaml is an implementation, a child of any `lib/` is a library, and any other
folder is a group of those. Each is known by its folder's name alone, so a group can be renamed or
dissolved without changing a `uses:`, an `#include` or a build.
"""

from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from ..paths import shown

LIBRARY_FOLDER = "lib"
# Also ends a search through a symbolic link that points back to its own parent.
MAX_GROUP_DEPTH = 4


@dataclass(frozen=True)
class Folders:
    """Both map a name to its folder."""

    implementations: dict[str, Path] = field(default_factory=dict)
    libraries: dict[str, Path] = field(default_factory=dict)


def find_folders(root: Path) -> Folders:
    """List what is in `root`, in the order of the names."""
    found = Folders()
    _search(root, found, depth=0)
    return Folders(dict(sorted(found.implementations.items())), found.libraries)


def _search(group: Path, found: Folders, depth: int) -> None:
    for folder in _subfolders(group):
        if folder.name == LIBRARY_FOLDER:
            for library in _subfolders(folder):
                _add(found.libraries, library)
        elif (folder / "impl.yaml").is_file():
            _add(found.implementations, folder)
        elif _is_group(folder, MAX_GROUP_DEPTH - depth):
            _search(folder, found, depth + 1)
        else:
            raise InputError(f"{shown(folder)}: an implementation's folder needs an impl.yaml")


def _is_group(folder: Path, levels: int) -> bool:
    """True if an implementation lies at most `levels` folders below this one."""
    return levels > 0 and any(
        (child / "impl.yaml").is_file() or _is_group(child, levels - 1)
        for child in _subfolders(folder)
    )


def _add(known: dict[str, Path], folder: Path) -> None:
    if folder.name in known:
        raise InputError(
            f"{shown(known[folder.name])} and {shown(folder)} have the same name; rename one"
        )
    known[folder.name] = folder.resolve()


def _subfolders(root: Path) -> list[Path]:
    return [path for path in sorted(root.glob("*")) if path.is_dir() and path.name[0] not in "._"]
