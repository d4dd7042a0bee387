"""The nightly history, on a git branch. Each entry is one commit, and so whole or absent."""

import datetime
import json
import secrets
import tempfile
from pathlib import Path

from ...errors import InputError, MachineError
from ...files import Json
from ...git import GitError, find_commit, git, top_level

HISTORY_FORMAT = 1
BRANCH = "refs/heads/sigbench-history"
FETCHED = "refs/sigbench/fetched-history"
ATTEMPTS = 5
IDENTITY = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "sigbench"), ("EMAIL", ""))
}


class History:
    """The history's branch, kept in step with a remote if one is given.

    Entries are only ever added, each under a name of its own, so two copies always merge.
    """

    def __init__(self, project: Path, remote: str | None) -> None:
        self.remote = str(Path(remote).resolve()) if remote and Path(remote).exists() else remote
        self.repository = top_level(project) or project / "results/nightly/history.git"
        if not self.repository.exists():
            git(project, "init", "--quiet", "--bare", str(self.repository))
        self._merge_remote()

    def entries(self, kind: str) -> list[Json]:
        """Read the entries of one kind, "nights" or "baselines", the oldest first."""
        found = []
        for name, blob in sorted(self._files(BRANCH).items()):
            if name.startswith(f"{kind}/"):
                try:
                    entry = json.loads(git(self.repository, "cat-file", "blob", blob))
                    known = entry["format"] in range(1, HISTORY_FORMAT + 1)
                except (KeyError, TypeError, ValueError):
                    raise InputError(f"{name} on the branch sigbench-history is damaged") from None
                if not known:
                    raise InputError(
                        f"{name} has history format {entry['format']}, from a newer sigbench"
                    )
                found.append(entry)
        return found

    def add(self, kind: str, entry: Json) -> None:
        now = datetime.datetime.now(datetime.UTC)
        content = {"format": HISTORY_FORMAT, "time": now.isoformat(timespec="seconds")} | entry
        blob = git(
            self.repository,
            "hash-object",
            "-w",
            "--stdin",
            given=json.dumps(content, allow_nan=False),
        )
        name = f"{kind}/{now:%Y-%m-%dT%H%M%S.%f}-{secrets.token_hex(2)}.json"
        self._commit({name: blob}, None, f"Add {name}")
        self._publish()

    def _files(self, reference: str) -> dict[str, str]:
        """Map the name of each file at this reference to its blob."""
        listed = (
            git(self.repository, "ls-tree", "-r", reference)
            if find_commit(self.repository, reference)
            else ""
        )
        return {line.split("\t")[1]: line.split()[2] for line in listed.splitlines()}

    def _commit(self, added: dict[str, str], other_parent: str | None, message: str) -> None:
        """Commit the files to the branch, and try again if another process has moved it."""
        for _ in range(ATTEMPTS):
            old = find_commit(self.repository, BRANCH)
            listing = "".join(
                f"100644 {blob}\t{name}\n"
                for name, blob in (self._files(old or BRANCH) | added).items()
            )
            with tempfile.TemporaryDirectory() as scratch:
                index = f"{scratch}/index"
                git(
                    self.repository,
                    "update-index",
                    "--add",
                    "--index-info",
                    given=listing,
                    GIT_INDEX_FILE=index,
                )
                tree = git(self.repository, "write-tree", GIT_INDEX_FILE=index)
            parents = [f"-p{parent}" for parent in (old, other_parent) if parent]
            commit = git(
                self.repository,
                "commit-tree",
                "--no-gpg-sign",
                *parents,
                tree,
                given=message,
                **IDENTITY,
            )
            try:
                git(self.repository, "update-ref", BRANCH, commit, old or "")
            except GitError as error:
                failure = error
            else:
                return
        raise failure

    def _merge_remote(self) -> None:
        """Fetch the remote's history, and fast-forward to it or merge it."""
        if not self.remote or not git(self.repository, "ls-remote", "--", self.remote, BRANCH):
            return
        git(
            self.repository,
            "fetch",
            "--quiet",
            "--no-tags",
            "--",
            self.remote,
            f"+{BRANCH}:{FETCHED}",
        )
        theirs, ours = (
            find_commit(self.repository, FETCHED) or "",
            find_commit(self.repository, BRANCH),
        )
        if not ours or not git(self.repository, "rev-list", f"{theirs}..{ours}"):
            git(self.repository, "update-ref", BRANCH, theirs, ours or "")
        elif git(self.repository, "rev-list", f"{ours}..{theirs}"):
            self._commit(self._files(theirs), theirs, "Merge another runner's history")

    def _publish(self) -> None:
        """Push the branch. If that fails, merge what others have pushed and try again."""
        for attempt in range(ATTEMPTS) if self.remote else ():
            try:
                if attempt:
                    self._merge_remote()
                git(
                    self.repository,
                    "push",
                    "--quiet",
                    "--",
                    self.remote or "",
                    f"{BRANCH}:{BRANCH}",
                )
            except GitError as error:
                if attempt == ATTEMPTS - 1:
                    raise MachineError(
                        f"the history is saved here, and goes with the next push; {error}"
                    ) from None
            else:
                return
