"""The same cases at another revision: of their source, of the project, or of a package."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...builds.environments import package_name, read_definition
from ...config.case_syntax import WrittenCase
from ...config.cases import Case, Catalogue
from ...config.implementations import Implementation
from ...config.sources import Source
from ...errors import InputError
from ...git import checked_out, commit_of, git, mirror_of, top_level
from ...paths import ROOT

WORKING_TREE = "."
_PACKAGE = re.compile(r"[\w.-]+==?\d[\w.*]*")


@dataclass(frozen=True)
class Revision:
    # A commit, a package with its version, or WORKING_TREE.
    name: str
    catalogue: Catalogue

    def case(self, like: Case) -> Case | None:
        """Find the given case at this revision, or None if it did not exist.

        A parameter that is at its default may not have existed then, so the case is also tried
        without those.
        """
        chosen = {name: like.parameters[name] for name in like.chosen}
        for parameters in (like.parameters, chosen):
            with suppress(InputError):
                return self.catalogue.resolve(
                    WrittenCase(like.scheme.name, parameters, like.implementation.name)
                )
        return None


def is_package(revision: str) -> bool:
    return bool(_PACKAGE.fullmatch(revision))


def has_package(implementation: Implementation, specification: str) -> bool:
    definition = read_definition(implementation.environment)
    listed = (*definition.dependencies, *definition.lock, *definition.from_pypi)
    return package_name(specification) in map(package_name, listed)


def with_package(catalogue: Catalogue, specification: str) -> Revision:
    """Make a revision in which every environment that has the package has this version of it.

    Peers in other environments stay as they are.
    """
    changed = [
        replace(implementation, environment=f"{implementation.environment}\n{specification}")
        if implementation.language != "sage" and has_package(implementation, specification)
        else implementation
        for implementation in catalogue.implementations
    ]
    return Revision(specification, Catalogue(changed))


class Repository:
    """The repository whose revisions are compared: that of the cases' source, or the project's."""

    def __init__(self, project: Path, catalogue: Catalogue, cases: Iterable[Case]) -> None:
        self.project, self.catalogue = project.resolve(), catalogue
        sources = {case.implementation.id: case.implementation.source for case in cases}
        self.sources = {name: source for name, source in sources.items() if source}
        homes = {self._home_of(source) for source in dict.fromkeys(self.sources.values())}
        if len(homes) > 1:
            raise InputError(
                "these cases have their sources in several repositories; name the cases of one"
            )
        self.folder = homes.pop() if homes else self._home_of(Source(self.project))
        self.head = next((source.revision for source in self.sources.values()), "HEAD")

    @staticmethod
    def _home_of(source: Source) -> Path:
        if source.url:
            return mirror_of(source.url)
        if home := top_level(source.folder):
            return home
        raise InputError(f"{source.folder} is not in a git repository, and so has no revisions")

    def holds(self, implementation: Implementation) -> bool:
        """True if the implementation's code is in this repository."""
        if self.sources:
            return implementation.id in self.sources
        return self.project == ROOT or not implementation.built_in

    def has_uncommitted_changes(self) -> bool:
        folders = (
            [s.folder for s in self.sources.values() if s.path]
            if self.sources
            else [self.project / "impls"]
        )
        return any(
            git(folder, "status", "--porcelain", "--untracked-files=no", ".")
            for folder in folders
            if folder.is_dir()
        )

    def at(self, revision: str) -> Revision:
        """Check out a revision, and return the implementations as they were then."""
        if revision == WORKING_TREE:
            return Revision(revision, self.catalogue)
        commit = commit_of(self.folder, revision)
        tree = checked_out(self.folder, commit)
        if not self.sources:
            return Revision(commit, Catalogue.of(tree / self.project.relative_to(self.folder)))
        moved = {
            name: Source(tree / source.path.relative_to(self.folder) if source.path else tree)
            for name, source in self.sources.items()
        }
        return Revision(
            commit,
            Catalogue(
                replace(built, source=moved.get(built.id, built.source))
                for built in self.catalogue.implementations
            ),
        )
