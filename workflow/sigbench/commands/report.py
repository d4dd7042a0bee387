"""sigbench report"""

from pathlib import Path

import click

from ..errors import InputError
from ..paths import REFERENCE_RUN, shown
from ..store.run import StoredRun
from ..store.styles import read_style
from .options import PATH, settings_with

REFERENCE_NAME = "reference"
REFERENCE_OUT = Path("results/reference-report")


def _find_run(given: Path | None) -> StoredRun:
    if given is None:
        return StoredRun(Path("results", settings_with().run))
    if str(given) == REFERENCE_NAME and not (given.exists() or ("results" / given).exists()):
        return StoredRun(REFERENCE_RUN)
    return StoredRun(given)


def _output_folder(run: StoredRun, out: Path | None) -> Path:
    folder, reference = run.folder.resolve(), REFERENCE_RUN.resolve()
    if out is None:
        return REFERENCE_OUT if folder == reference else run.folder
    if out.resolve().is_relative_to(reference):
        raise InputError("nothing may be written into the reference run; name another --out")
    if out.resolve() != folder and (out / "run.json").exists():
        raise InputError(f"{out} is another run, whose report would be lost; name another --out")
    return out


@click.command()
@click.argument("given", type=PATH, required=False, metavar="[RUN]")
@click.option(
    "--out",
    type=PATH,
    metavar="DIR",
    help=f"Write DIR/report/.  [default: RUN, or {REFERENCE_OUT} for the reference run]",
)
@click.option(
    "--style",
    metavar="S",
    help="report, ieee, acm, lncs, iacr, or a width such as 120mm.  [default: the run's own]",
)
def report(given: Path | None, out: Path | None, style: str | None) -> None:
    """Draw a stored run's report from its folder alone.

    RUN is a folder, a name under results/, or `reference` for the run that comes with sigbench. The
    default is the configured run.

    A run stores the R script of each custom figure. That script is code, and this command runs it:
    draw only runs that you trust.
    """
    chosen_style = None if style is None else read_style(style)
    run = _find_run(given)
    folder = _output_folder(run, out)
    # Imported here, so that --help and a refusal need not wait for numpy and scipy.
    from ..report.writing import write_report

    click.echo(f"The report is at {shown(write_report(run.folder, folder, chosen_style))}")
