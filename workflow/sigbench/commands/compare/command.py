"""sigbench compare, nightly and accept."""

import datetime
import json
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from ...config.cases import Catalogue
from ...config.settings import Settings
from ...errors import InputError, unknown
from ...files import write_text
from ...git import commit_of
from ...paths import cache_folder, shown
from ...store.findings import marking_rows, warning
from ...store.run import StoredRun
from ...tables import FORMATS
from ..options import OneOf, runtime_option, settings_with, timeout_option
from .changes import COLUMNS, REGRESSIONS, Change, Side, changes_between, differences
from .history import History
from .pairs import Comparison
from .revisions import Repository, Revision, has_package, is_package, with_package
from .watch import Watched, watched_cases
from .writing import write_changes

UNDECIDED = "Times from two runs decide nothing: the machine drifts. --revs interleaves them."
remote_option = click.option(
    "--remote", metavar="NAME|URL", help="A git remote to fetch the history from and push it to."
)
studies_option = click.option("--studies", metavar="NAME,...", help="Only these studies.")


def _measuring_options(command: Callable[..., Any]) -> Any:
    options = (
        click.option(
            "--op", "operations", multiple=True, help="Only this operation; may be repeated."
        ),
        click.option(
            "--minutes",
            type=click.FloatRange(0.01, 1e4),
            default=15,
            show_default=True,
            help="The longest time to measure for.",
        ),
        click.option(
            "--least-effect",
            type=float,
            metavar="SHARE",
            help="The smallest relative change of a time that counts.  [default: 0.015]",
        ),
        click.option("--format", "layout", type=OneOf([*FORMATS, "markdown"]), default="table"),
        click.option("--all", "everything", is_flag=True, help="Also show what has not changed."),
        *(studies_option, runtime_option, timeout_option),
    )
    for option in reversed(options):
        command = option(command)
    return command


def _conclude(
    changes: Sequence[Change], notes: Sequence[str], layout: str, everything: bool
) -> int:
    """Print the changes and the notes, and return the exit status."""
    for note in notes if layout in ("csv", "json") else ():
        click.echo(note, err=True)
    click.echo(write_changes(changes, notes, layout, everything=everything), nl=False)
    return int(any(change.verdict in REGRESSIONS for change in changes))


def _in_repository(
    settings: Settings, written: Sequence[str], operations: Sequence[str]
) -> tuple[Repository, list[Watched]]:
    """Find the repository whose revisions are meant, and the watched cases with code in it."""
    catalogue = Catalogue.of(settings.project)
    watched = watched_cases(settings, catalogue, written, operations)
    repository = Repository(settings.project, catalogue, (entry.case for entry in watched))
    held = [entry for entry in watched if repository.holds(entry.case.implementation)]
    if not held:
        raise InputError(
            "no case to watch has its code in this repository; name one, or a study that has one"
        )
    return repository, held


def _note(revisions: Sequence[Revision], settings: Settings) -> str:
    """Say which revisions were compared, and when a time counts as changed."""
    old, new = (
        revision.name if is_package(revision.name) else revision.name[:12] for revision in revisions
    )
    return (
        f"{new} against {old}, interleaved. A time has changed if its interval, which allows for "
        f"all comparisons, leaves out zero, and it moved by {settings.least_effect:.1%} or more."
    )


@click.command()
@click.argument("given", nargs=-1, metavar="RUN RUN | --revs A B [CASE]...")
@click.option(
    "--revs",
    nargs=2,
    metavar="A B",
    help="Two git revisions (. is the working tree), or two of PACKAGE=VERSION.",
)
@_measuring_options
def compare(
    given: tuple[str, ...],
    revs: tuple[str, str] | None,
    operations: tuple[str, ...],
    minutes: float,
    layout: str,
    everything: bool,
    **options: Any,
) -> int:
    """Say what has changed between two runs, or measure two revisions against each other.

    The exit status is 1 if anything is worse, has failed or has vanished.
    """
    if not revs:
        return _compare_runs(given, options["studies"], operations, layout, everything)
    settings = settings_with(**options)
    if any(map(is_package, revs)):
        catalogue = Catalogue.of(settings.project)
        watched = watched_cases(settings, catalogue, given, operations)
        for specification in revs:
            watched = [
                w
                for w in watched
                if is_package(specification) and has_package(w.case.implementation, specification)
            ]
        if not watched:
            raise InputError(
                f"no case to watch has the packages {' and '.join(revs)} in its environment"
            )
        revisions = with_package(catalogue, revs[0]), with_package(catalogue, revs[1])
    else:
        repository, watched = _in_repository(settings, given, operations)
        revisions = repository.at(revs[0]), repository.at(revs[1])
    folder = cache_folder("logs") / f"{datetime.datetime.now():%Y%m%d-%H%M%S-%f}"
    comparison = Comparison(settings, revisions, folder)
    changes = comparison.run(watched, 60 * minutes)
    shutil.rmtree(folder / "samples", ignore_errors=True)
    return _conclude(
        changes, [*comparison.warnings, _note(revisions, settings)], layout, everything
    )


def _compare_runs(
    given: tuple[str, ...],
    studies: str | None,
    operations: Sequence[str],
    layout: str,
    everything: bool,
) -> int:
    if len(given) != 2:
        raise InputError("give two runs, the earlier first, or --revs A B")
    before, after = (StoredRun(Path(name)) for name in given)
    same_seeds = before.facts("seed") == after.facts("seed")
    same_seeds &= before.description["sampling"] == after.description["sampling"]
    changes = changes_between(Side.of(before), Side.of(after), same_seeds=same_seeds)
    for name in studies.split(",") if studies else ():
        if name not in (known := before.description["studies"] + after.description["studies"]):
            raise InputError(unknown("study", name, dict.fromkeys(known)))
    changes = [c for c in changes if not studies or c.study in studies.split(",")]
    changes = [c for c in changes if not operations or c.op in (None, *operations)]
    warnings = map(warning, marking_rows(after.checks))
    return _conclude(
        changes, [*warnings, *differences(before, after), UNDECIDED], layout, everything
    )


@click.command()
@click.argument("written", nargs=-1, metavar="[CASE]...")
@remote_option
@click.option("--no-report", is_flag=True, help="Do not draw the trends.")
@_measuring_options
def nightly(
    written: tuple[str, ...],
    remote: str | None,
    no_report: bool,
    operations: tuple[str, ...],
    minutes: float,
    layout: str,
    everything: bool,
    **options: Any,
) -> int:
    """Measure the last commit against the pinned baseline, and add that to the history."""
    settings = settings_with(**options)
    repository, watched = _in_repository(settings, written, operations)
    history, latest = History(settings.project, remote), repository.at(repository.head)
    if repository.has_uncommitted_changes():
        click.echo("warning: uncommitted changes are not measured", err=True)
    if not history.entries("baselines"):
        history.add("baselines", {"commit": latest.name})
    revisions = repository.at(history.entries("baselines")[-1]["commit"]), latest
    home = settings.project / "results/nightly"
    folder = home / f"{datetime.datetime.now(datetime.UTC):%Y-%m-%dT%H%M%S}"
    comparison = Comparison(settings, revisions, folder)
    changes = comparison.run(watched, 60 * minutes)
    write_text(folder / "changes.csv", FORMATS["csv"](map(vars, changes), COLUMNS))
    status = _conclude(
        changes, [*comparison.warnings, _note(revisions, settings)], layout, everything
    )
    # The history leaves out the last column, `detail`: a failure's detail names its log, and so
    # this machine's folders.
    rows = json.loads(FORMATS["json"](map(vars, changes), COLUMNS[:-1]))
    history.add(
        "nights",
        {
            "commit": latest.name,
            "baseline": revisions[0].name,
            "machine": comparison.machine,
            "changes": rows,
        },
    )
    if not no_report:
        from ...report.writing import write_page
        from .trends import trend_page

        click.echo(
            f"The trends are at {shown(write_page(trend_page(history.entries('nights')), home))}",
            err=True,
        )
    return status


@click.command()
@click.argument("written", nargs=-1, metavar="[CASE]...")
@click.option("--rev", "revision", help="The new baseline.  [default: the last commit]")
@remote_option
@studies_option
def accept(
    written: tuple[str, ...], revision: str | None, remote: str | None, **options: Any
) -> None:
    """Move the nightly baseline, after a change that is intended."""
    settings = settings_with(**options)
    repository, _ = _in_repository(settings, written, ())
    commit = commit_of(repository.folder, revision or repository.head)
    History(settings.project, remote).add("baselines", {"commit": commit})
    click.echo(f"The baseline is now {commit[:12]}")
