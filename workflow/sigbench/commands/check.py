"""sigbench check"""

import click

from ..checks.runner import Examiner, is_unavailable
from ..config.cases import Catalogue
from ..config.messages import configured_messages
from ..errors import CaseFailure, MachineError
from ..files import Json
from ..store.rows import CheckRow
from ..tables import FORMATS
from .options import (
    cases_argument,
    format_option,
    open_pool,
    runtime_option,
    settings_with,
    timeout_option,
)


@click.command()
@cases_argument
@format_option
@runtime_option
@timeout_option
def check(written: tuple[str, ...], layout: str, **options: object) -> int:
    """Run the checks that a case must pass before it is timed."""
    settings = settings_with(**options)
    catalogue = Catalogue.of(settings.project)
    cases = dict.fromkeys(catalogue.case(text) for text in written)
    messages = (configured_messages(settings),)
    rows: list[Json] = []
    with open_pool(settings) as pool:
        for case in cases:
            click.echo(f"Checking {case}", err=True)
            operations = tuple(case.scheme.operations)
            peers, maker = catalogue.peers(case), catalogue.key_maker(case)
            found = Examiner(pool, case, peers, operations, messages, maker).examine()
            hardware = settings.simulators[0] if case.implementation.is_firmware else pool.hardware
            rows += [row | {"hardware": hardware.name} for row in found.checks]
    if layout == "table":
        own = {case: [row for row in rows if row["case"] == case.name] for case in cases}
        click.echo("\n".join(f"{c}\n{_lines(found)}" for c, found in own.items()), nl=False)
    else:
        click.echo(FORMATS[layout](rows, CheckRow.columns()[:5]), nl=False)
    if any(row["status"] == "failed" for row in rows):
        return CaseFailure.exit_status
    return MachineError.exit_status if any(map(is_unavailable, rows)) else 0


def _lines(rows: list[Json]) -> str:
    width = max(len(row["check"]) for row in rows)
    return "".join(f"  {r['check']:<{width}}  {r['status']:<7}  {r['detail']}\n" for r in rows)
