"""The command `sigbench list`."""

import textwrap
from pathlib import Path

import click

from ..config.case_syntax import WrittenCase, write_value
from ..config.cases import Case, Catalogue
from ..files import Json
from ..tables import FORMATS
from .options import format_option

COLUMNS = (
    *("scheme", "impl", "title", "case", "parameters", "operations"),
    *("security", "post_quantum", "code", "cautions", "marks", "proof"),
)
WIDTH = 100


@click.command("list")
@click.argument("schemes", nargs=-1, metavar="[SCHEME|CASE]...")
@format_option
def list_schemes(schemes: tuple[str, ...], layout: str) -> None:
    """Show the schemes, their parameters and their implementations, or describe a case."""
    catalogue = Catalogue.of(Path.cwd())
    usable = [
        n for n, (first, *_) in catalogue.offers.items() if first.schemes[n].kind != "demonstration"
    ]
    defaults = [
        [catalogue.resolve(WrittenCase(name, {}, offer.name)) for offer in catalogue.offers[name]]
        if name in catalogue.offers
        else [catalogue.case(name)]
        for name in schemes or sorted(usable)
    ]
    if layout == "table":
        click.echo("\n\n".join(map(_describe, defaults)))
    else:
        click.echo(
            FORMATS[layout]([_row(c) for cases in defaults for c in cases], COLUMNS), nl=False
        )


def _parameters(case: Case) -> dict[str, str]:
    return {
        name: f"{parameter.describe()} ({'here' if name in case.chosen else 'default'} "
        f"{write_value(case.parameters[name])})"
        for name, parameter in case.scheme.parameters.items()
    }


def _row(case: Case) -> Json:
    return {
        "scheme": case.scheme.name,
        "impl": case.implementation.name,
        "title": case.scheme.title,
        "case": case.name,
        "parameters": "; ".join(f"{name}: {text}" for name, text in _parameters(case).items()),
        "operations": " ".join(case.scheme.operations),
        "security": case.security,
        "post_quantum": case.post_quantum,
        "code": case.implementation.code,
        "cautions": " ".join(case.cautions),
        "marks": " ".join(case.marks),
        "proof": case.proof,
    }


def _describe(cases: list[Case]) -> str:
    """Describe a scheme for the terminal, given its case in each implementation."""
    first = cases[0]
    traits = [first.scheme.title]
    traits += [mark.upper() for mark in first.marks]
    if first.security:
        qualifier = "" if first.chosen else " by default"
        traits.append(f"{first.security}-bit security{qualifier}")
    if first.post_quantum:
        traits.append("post-quantum")
    parameters = _parameters(first)
    others: dict[tuple[str, str], list[str]] = {}
    for case in cases[1:]:
        for entry in _parameters(case).items():
            if entry not in parameters.items():
                others.setdefault(entry, []).append(f"@{case.implementation.name}")
    lines = [
        ("from", ", ".join(f"@{c.implementation.name} ({c.implementation.code})" for c in cases)),
        ("operations", ", ".join(first.scheme.operations)),
        *((f"{name}=", text) for name, text in parameters.items()),
        *(
            (f"{name}=", f"with {', '.join(offers)}: {text}")
            for (name, text), offers in others.items()
        ),
        *(("caution", text) for text in dict.fromkeys(t for c in cases for t in c.cautions)),
        *(("proof", text) for text in dict.fromkeys(case.proof for case in cases if case.proof)),
    ]
    wrapped = [
        textwrap.fill(
            text,
            WIDTH,
            initial_indent=f"  {key:<11} ",
            subsequent_indent=" " * 14,
            break_on_hyphens=False,
        )
        for key, text in lines
    ]
    return "\n".join([f"{first.scheme.name}: {', '.join(traits)}", *wrapped])
