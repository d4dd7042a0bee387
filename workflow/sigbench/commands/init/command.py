"""The commands `sigbench init` and `run`."""

import os
import re
import shlex
import sys
from pathlib import Path

import click

from ...config.cases import Catalogue
from ...config.documents import Place, validate
from ...config.impl_folders import LIBRARY_FOLDER
from ...config.studies import RULE_NAMES
from ...errors import InputError
from ...paths import ROOT
from ...store.styles import read_style
from ...wheel import write_wheel
from ..options import PATH, OneOf
from . import folders
from .guessing import guess_implementations


def _free_name(wanted: str, *, given: bool) -> str:
    """Return a name for the new scheme, its study and its folder that sigbench does not use.

    An unusable name is an error if the user has `given` it, and otherwise gets the prefix "my-".
    """
    built_in = Catalogue.of(ROOT)
    taken = {*built_in.offers, *RULE_NAMES, LIBRARY_FOLDER}
    taken |= {implementation.id for implementation in built_in.implementations}
    taken |= {path.stem for path in (ROOT / "config/studies").iterdir()}
    if given and not re.fullmatch(r"[a-z][a-z0-9_-]{0,49}", wanted):
        raise InputError(
            "--name is a letter and up to 49 more letters, digits, - or _, in lower case"
        )
    if given and wanted in taken:
        raise InputError(f"sigbench has a '{wanted}' of its own; choose another --name")
    return wanted if wanted[:1].isalpha() and wanted not in taken else f"my-{wanted or 'scheme'}"


@click.command()
@click.argument("folder", type=PATH, default=".", metavar="[DIR]")
@click.option(
    "--language", type=OneOf(["c", "python", "sage"]), help="The example's language.  [default: c]"
)
@click.option(
    "--from",
    "tree",
    type=PATH,
    metavar="DIR",
    help="Measure this code, which must have the NIST signing interface.",
)
@click.option(
    "--name", help="The name of the scheme and its study.  [default: example, or taken from --from]"
)
@click.option("--title", help="The scheme's name in figures.")
@click.option(
    "--style",
    default="lncs",
    show_default=True,
    help="The figures' style: ieee, acm, lncs, iacr, or a width.",
)
@click.option("--ci", is_flag=True, help="Add a nightly workflow for GitHub Actions.")
def init(
    folder: Path,
    language: str | None,
    tree: Path | None,
    name: str | None,
    title: str | None,
    style: str,
    ci: bool,
) -> None:
    """Make a study's folder, with an example to edit or with your own code; or add to one."""
    if language and tree:
        raise InputError("--from measures your own C, so it takes no --language")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    validate({"style": style}, "config", Place("the command line"))
    read_style(style)
    is_new = not (folder / "config/config.yaml").exists()
    files = folders.nightly_workflow() if ci else {}
    target = ""
    if is_new or not ci or language or tree or name:
        title = title or name or (_tree_title(tree) if tree else "Example")
        name = _free_name(name or folders.as_name(title), given=bool(name))
        if tree:
            files |= folders.measured_in_place(name, title, guess_implementations(tree), folder)
        else:
            files |= folders.example(name, title, language or "c")
        target = "" if is_new else f" {name}"
        common = folders.common_files(name, style) if is_new else {}
        files |= {key: text for key, text in common.items() if not (folder / key).exists()}
    folders.write_all(folder, files)
    wheel = [write_wheel(folder / "vendor").relative_to(folder)] if ci else []
    click.echo("".join(f"{folder / path}\n" for path in sorted(map(str, (*files, *wheel)))))
    change_folder = f"cd {shlex.quote(str(folder))} && " if folder.resolve() != Path.cwd() else ""
    click.echo(f"To measure: {change_folder}sigbench run{target}")


def _tree_title(tree: Path) -> str:
    """Return the folder's name, or its parent's if it has a generic name such as ref or avx2."""
    tree = tree.resolve()
    return tree.parent.name if re.fullmatch(r"ref|clean|avx\w*|opt|src", tree.name) else tree.name


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[SNAKEMAKE ARGUMENT]...")
def run(arguments: tuple[str, ...]) -> None:
    """Run the workflow in this folder, as `snakemake reproduce-all` does.

    For example: sigbench run --config preset=paper
    """
    # The user's arguments come after these options, and so override them.
    options = []
    if not Path("Snakefile").exists():
        options.append(f"--snakefile={ROOT / 'Snakefile'}")
    if not Path("profiles/default").exists():
        options.append(f"--workflow-profile={ROOT / 'workflow/profiles/default'}")
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *options, *arguments])
