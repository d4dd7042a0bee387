"""macros.tex: the run's named numbers and verdicts, so that a paper's text follows the run."""

from collections.abc import Iterator

from ..errors import InputError
from ..files import Json
from ..units import margin_of, supported, time_unit
from .latex import escaped, with_numbers
from .run import Run

MISSING = r"\textbf{??}"
MAX_DIGITS = 4
ENDINGS = {"value": "", "low": "Low", "high": "High"}
UNIT_OF_METRIC = {"bytes": ("B", 1.0), "joules": ("mJ", 1e-3)}
HEAD = r"""% Needs siunitx. A number that the run has not measured is ??.
\providecommand{\sigbenchlookup}[1]{\ifcsname sigbench:\detokenize{#1}\endcsname
  \csname sigbench:\detokenize{#1}\endcsname\else\textbf{??}\fi}
\providecommand{\claimmeasured}[2]{\sigbenchlookup{#1:#2:measured}}
\providecommand{\claimverdict}[2]{\sigbenchlookup{#1:#2:verdict}}
"""


def _number(row: Json, column: str) -> str:
    if row[column] is None:
        return MISSING
    unit, size = UNIT_OF_METRIC.get(row["metric"], ("", 1.0))
    unit, size = time_unit(row["value"]) if row["metric"] == "ns" else (unit, size)
    unit, size = ("", 1.0) if row["baseline"] else (unit, size)
    value, margin = row[column] / size, margin_of(row["low"], row["high"]) / size
    is_exact = value.is_integer() and row["metric"] in ("bytes", "count", "cycles")
    text = f"{value:.0f}" if is_exact else supported(value, margin, MAX_DIGITS if margin else 3)
    label = f" ({row['kind']})" * (row["kind"] != "measured" and column == "value")
    return with_numbers(f"{text} {unit}".strip()) + label


def _named_numbers(run: Run) -> Iterator[str]:
    owners: dict[str, str] = {}
    for row in run.stored.table("numbers"):
        for column, ending in ENDINGS.items():
            if (name := row["name"] + ending) in owners:
                raise InputError(f"the macro {name} is both {owners[name]}'s and {row['study']}'s")
            owners[name] = row["study"]
            yield rf"\newcommand{{\{name}}}{{{_number(row, column)}}}"


def _claims(run: Run) -> Iterator[str]:
    for row in {(row["study"], row["claim"]): row for row in reversed(run.claims)}.values():
        values = {"verdict": escaped(row["verdict"])}
        if row["measured"] and row["measured"] > 0:
            values["measured"] = with_numbers(
                supported(row["measured"], margin_of(row["low"], row["high"]))
            )
        for key, text in values.items():
            name = f"{row['study']}:{row['claim']}:{key}"
            yield rf"\expandafter\def\csname sigbench:\detokenize{{{name}}}\endcsname{{{text}}}"


def macros(run: Run) -> str:
    return HEAD + "".join(f"{line}\n" for line in (*_named_numbers(run), *_claims(run)))
