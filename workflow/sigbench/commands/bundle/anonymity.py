"""Takes the authors out of a bundle's text files."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ...files import read_result, write_json
from ...git import GitError, git
from .archive import all_files

REPLACEMENT = "anonymous"
# One short word could also be a name in the code.
SHORTEST_NAME = 5
SUSPECT = re.compile(
    rb"(?i)\b(authors?|copyright|written by)\b|[\w.+-]+@[\w-]+(\.[\w-]+)*\.[a-z]{2,}\b"
)


def identities(folders: Iterable[Path]) -> set[str]:
    """What git knows of the people and places behind them."""
    found: set[str] = set()
    questions = (
        ("config", "user.name"),
        ("config", "user.email"),
        ("log", "--format=%an%n%ae", "--", "."),
        ("ls-remote", "--get-url", "origin"),
    )
    for folder in folders:
        for question in questions:
            with suppress(GitError):
                found |= set(git(folder, *question).splitlines())
    return {text for text in found if len(text) >= SHORTEST_NAME and re.search(r"[ @/]", text)}


def forget_commits(run: Path) -> None:
    for path in run.glob("samples/*.json"):
        write_json(path, read_result(path) | {"commit": None, "uncommitted_changes": None})


def redact(folder: Path, texts: Iterable[str], replacement: str = REPLACEMENT) -> Iterator[Path]:
    """Gives the files that it has changed."""
    longest_first = sorted(filter(None, texts), key=len, reverse=True)
    pattern = b"|".join(
        rb"(?<!\w)" + re.escape(text.encode()) + rb"(?!\w)" for text in longest_first
    )
    for path in all_files(folder) if pattern else ():
        content = path.read_bytes()
        if b"\0" not in content and re.search(pattern, content, re.IGNORECASE):
            path.write_bytes(re.sub(pattern, replacement.encode(), content, flags=re.IGNORECASE))
            yield path


def doubtful(folder: Path, texts: Iterable[str]) -> Iterator[Path]:
    """Files that may still name someone."""
    wanted = [text.encode().lower() for text in texts]
    for path in all_files(folder):
        content, name = path.read_bytes(), str(path.relative_to(folder)).encode().lower()
        is_text = b"\0" not in content
        if (is_text and SUSPECT.search(content)) or any(
            t in name or t in content.lower() for t in wanted
        ):
            yield path
