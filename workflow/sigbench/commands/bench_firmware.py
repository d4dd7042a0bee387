"""sigbench bench, where the cases are firmware."""

import click

from ..checks.runner import Examiner, is_unavailable
from ..config.cases import Case, Catalogue
from ..config.messages import Messages
from ..config.settings import Settings
from ..errors import InputError, MachineError
from ..files import Json
from ..store.rows import RATIO_COLUMNS, SummaryRow
from ..tables import FORMATS, as_text
from ..units import duration, factor
from .options import open_pool


def bench_firmware(
    settings: Settings,
    catalogue: Catalogue,
    cases: list[Case],
    op: str,
    messages: Messages,
    layout: str,
) -> int:
    from ..analysis.counted import exact_comparisons
    from ..analysis.simulated import simulated_rows

    if not all(case.implementation.is_firmware for case in cases):
        raise InputError("firmware is simulated, and can be compared only with other firmware")
    hardware, failed = settings.simulators[0], False
    rows: list[Json] = []
    with open_pool(settings) as pool:
        for case in dict.fromkeys(cases):
            click.echo(f"Simulating {case}", err=True)
            peers, maker = catalogue.peers(case), catalogue.key_maker(case)
            found = Examiner(pool, case, peers, (op,), (messages,), maker).examine()
            last = found.checks[-1]
            if is_unavailable(last):
                raise MachineError(last["detail"])
            if last["status"] == "failed":
                failed = True
                click.echo(f"FAILED {case} ({last['check']}): {last['detail']}", err=True)
            rows += simulated_rows(case, found.observations, hardware.hertz)
    cycles = [row for row in rows if row["metric"] == "cycles"]
    if not (cycles or failed):
        raise InputError(f"{op} does not run on the chip")
    ratios = {_role(row): row for row in exact_comparisons(cycles, "cycles") if not failed}
    context = {"study": "bench", "hardware": hardware.name}
    cycles = [
        row | context | {k: ratios.get(_role(row), {}).get(k) for k in RATIO_COLUMNS}
        for row in cycles
    ]
    if layout != "table":
        click.echo(FORMATS[layout](cycles, SummaryRow.columns() + RATIO_COLUMNS), nl=False)
    elif cycles:
        shown = [
            {key: row[key] for key in ("case", "session", "party") if row[key]}
            | {
                "simulated cycles": f"{row['median']:,.0f}",
                f"at {hardware.hertz / 1e6:g} MHz": duration(row["median"] * 1e9 / hardware.hertz),
                "ratio": factor(row["ratio"]) if row["ratio"] else "",
            }
            for row in cycles
        ]
        click.echo(as_text(shown, list(shown[0])), nl=False)
    return int(failed)


def _role(row: Json) -> tuple[object, ...]:
    return row["case"], row.get("session"), row.get("party")
