"""sigbench bench"""

import tempfile
from dataclasses import asdict
from pathlib import Path

import click

from ..builds.building import build_id
from ..builds.docker import choose_runtime
from ..checks.known_answers import answers_identity
from ..checks.runner import CheckResult, Examiner
from ..config.cases import Case, Catalogue
from ..config.messages import Messages, configured_messages
from ..drivers.pool import DriverPool
from ..errors import InputError
from ..files import Json, fingerprint, read_cached, write_json
from ..paths import cache_folder
from ..progress import ProgressBar
from ..store.rows import RATIO_COLUMNS, SummaryRow
from ..store.run import EMULATED
from ..tables import FORMATS, as_text
from ..timing.machine import emulator
from ..timing.measurement import make_series, measure
from ..timing.schedule import Budget
from ..timing.series import Slot
from ..units import duration, duration_range, factor_with_range
from .bench_firmware import bench_firmware
from .options import (
    cases_argument,
    format_option,
    open_pool,
    runtime_option,
    settings_with,
    timeout_option,
)

MIN_SECONDS, SECONDS_A_CASE = 8, 3
# In so short a time, many launches narrow the interval more than long ones do.
LAUNCHES, LAUNCH_OVERHEAD = 60, 0.4


@click.command()
@cases_argument
@click.option("--op", help="The operation to time.  [default: sign, or the scheme's like of it]")
@click.option("--seconds", type=float, help="How long to measure.  [default: 3 a case, at least 8]")
@click.option("--trials", type=int, help="Time exactly so many calls, however long they take.")
@click.option("--message-bytes", type=int, help="The size of the seeded messages.")
@click.option("--messages", metavar="PATH", help="A file of messages, one a line, or a folder.")
@click.option("--seed", type=int, help="For keys, messages and the order of slices.")
@format_option
@runtime_option
@timeout_option
def bench(
    written: tuple[str, ...], op: str | None, seconds: float | None, layout: str, **options: object
) -> int:
    """Check the cases, and time them interleaved. The first is the baseline."""
    if seconds is not None and not 0.1 <= seconds <= 1e6:
        raise InputError(f"--seconds must be from 0.1 to 1000000, not {seconds}")
    settings = settings_with(**options)
    catalogue = Catalogue.of(settings.project)
    cases = [catalogue.case(text) for text in written]
    op = op or next(iter(cases[0].scheme.operations))
    for case in cases:
        case.require_timed(op)
    messages = configured_messages(settings)
    if any(case.implementation.is_firmware for case in cases):
        return bench_firmware(settings, catalogue, cases, op, messages, layout)
    seconds = seconds or max(MIN_SECONDS, SECONDS_A_CASE * len(cases))
    budget = Budget(
        seconds, LAUNCHES, settings.sampling.precision, settings.trials, LAUNCH_OVERHEAD
    )
    with open_pool(settings) as pool:
        examined = {c: _examine(pool, catalogue, c, op, messages) for c in dict.fromkeys(cases)}
        slots = [Slot(i, c, m) for i, c in enumerate(cases) if (m := examined[c].material)]
        rows, audits = _measure(pool, slots, op, messages, budget) if slots else ([], [])
    checks = [row for found in examined.values() for row in found.checks] + audits
    failures = {row["case"]: row for row in checks if row["status"] == "failed"}
    for row in failures.values():
        click.echo(f"FAILED {row['case']} ({row['check']}): {row['detail']}", err=True)
    if name := emulator():
        click.echo(f"warning: {EMULATED.format(name)}", err=True)
    if layout != "table":
        click.echo(FORMATS[layout](rows, SummaryRow.columns() + RATIO_COLUMNS), nl=False)
    elif rows:
        click.echo(_for_people(rows), nl=False)
    return int(bool(failures))


def _examine(
    pool: DriverPool, catalogue: Catalogue, case: Case, op: str, messages: Messages
) -> CheckResult:
    """A pass is remembered for as long as nothing that it rests on changes."""
    settings, peers = pool.settings, catalogue.peers(case)
    name = fingerprint(
        (case.name, repr(case.scheme), answers_identity(case), op, messages.size, messages.origin),
        [build_id(one.implementation) for one in (case, *peers)],
        (settings.seed, asdict(settings.sampling), choose_runtime(settings.runtime)),
        dict(pool.hardware.environment),
    )
    path = cache_folder("checks") / f"{name}.json"
    if stored := read_cached(path):
        return CheckResult.from_json(stored)
    click.echo(f"Checking {case}", err=True)
    found = Examiner(pool, case, peers, (op,), (messages,), catalogue.key_maker(case)).examine()
    if found.material:
        write_json(path, found.to_json())
    return found


def _measure(
    pool: DriverPool, slots: list[Slot], op: str, messages: Messages, budget: Budget
) -> tuple[list[Json], list[Json]]:
    """The rows to print, and the outcomes of the audits."""
    # Imported here, so that the other commands start without pandas.
    from ..analysis.rows import comparison_row, summary_row
    from ..analysis.timings import read_timings

    series = [one for slot in slots for one in make_series(slot, (op,), (messages,))]
    with tempfile.NamedTemporaryFile() as samples:
        with ProgressBar(f"Measuring {op}", budget.seconds) as progress:
            record = measure(pool, series, budget, samples.file, progress)
        samples.flush()
        failed = {slot.case for slot in slots if slot.failure}
        trusted = {slot.index: slot.case for slot in slots if slot.case not in failed}
        timings = read_timings(Path(samples.name), trusted)
    context = {
        "study": "bench",
        "hardware": pool.hardware.name,
        "machine": pool.settings.machine or record["machine"]["cpu"],
    }
    rows = []
    for timing in timings:
        # No ratios if the baseline has failed: another would change what they mean.
        compared = comparison_row(timing, timings[0]) if timings[0].slot == 0 else {}
        rows.append(
            summary_row(timing, "ns", record)
            | context
            | {key: compared.get(key) for key in RATIO_COLUMNS}
        )
    return rows, record["checks"]


def _for_people(rows: list[Json]) -> str:
    shown = []
    for index, row in enumerate(rows):
        if row["ratio"] is None:
            comparison = ""
        elif index == 0:
            comparison = "baseline"
        else:
            comparison = factor_with_range(*(row[key] for key in RATIO_COLUMNS))
            comparison += ", no difference" * (row["ratio_low"] <= 1 <= row["ratio_high"])
        cost = row[row["statistic"]]
        shown.append(
            {
                "case": row["case"],
                row["op"]: f"{duration(cost)} ({row['statistic']})",
                "95% interval": duration_range(cost, row["ci_low"], row["ci_high"]),
                "calls": f"{row['n']:,}",
                "launches": row["launches"],
                "ratio": comparison,
            }
        )
    notes = dict.fromkeys(f"{r['case']}: {r['op']} {r['note']}.\n" for r in rows if r["note"])
    return as_text(shown, list(shown[0])) + "".join(notes)
