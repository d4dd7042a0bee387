"""Firmware on a simulated chip. Its counts are exact, so one checked call stands for a timing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..analysis.rows import exact_comparisons, observation_row
from ..analysis.verdicts import Evidence
from ..checks.input_sets import InputSet, input_set_class, timed_series
from ..checks.inputs import Step
from ..checks.keys import derive_seed
from ..checks.result import Recorder
from ..config.cases import Case
from ..config.messages import Messages
from ..config.method_rules import MethodRules
from ..drivers.driver import Driver, Outcome
from ..errors import require
from ..store.measurement import Observation
from ..store.operations import PARTIES, SESSION
from ..store.rows import Origin, SummaryRow, Tables
from .energy import energy_rows, modelled_rows
from .method import (
    MeasureContext,
    Method,
    Results,
    TabulateContext,
    firmware_mismatch,
    listed_operations,
)
from .untimed import observe_each

CYCLES = "cycles"
# A chip has no room for whatever the user's messages may be.
MESSAGE_BYTES = 32

# The costs of one call or session, keyed by metric and quantity.
Costs = dict[tuple[str, str], int]


def costs_of(steps: Sequence[Outcome | Step]) -> Costs:
    """Combine the costs of steps that follow one another: counts add up, and memory has a peak."""
    counts: Counter[str] = Counter()
    costs: Costs = {}
    for step in steps:
        counts.update(step.counts)
        for name, size in step.sizes.items():
            costs["bytes", name] = max(size, costs.get(("bytes", name), 0))
    cycles = {(CYCLES, ""): counts.pop(CYCLES)} if CYCLES in counts else {}
    return cycles | costs | {("count", name): total for name, total in counts.items()}


def _observations(op: str, calls: Sequence[Costs], size: int | None) -> Iterator[Observation]:
    for metric, quantity in dict.fromkeys(key for costs in calls for key in costs):
        values = [costs.get((metric, quantity), 0) for costs in calls]
        yield Observation(op, metric, quantity, values, size)


def _count_sessions(sessions: Sequence[list[Step]], size: int | None) -> Iterator[Observation]:
    """Give each party's share of the cost of each kind of session."""
    found: dict[tuple[str, str], list[Costs]] = defaultdict(list)
    for steps in sessions:
        for party in PARTIES:
            own = [step for step in steps if step.party == party]
            sent = {("bytes", "sent"): sum(step.sent_bytes for step in own)}
            found[steps[0].session, party].append(costs_of(own) | sent)
    for (session, party), calls in found.items():
        for seen in _observations(SESSION, calls, size):
            yield replace(seen, session=session, party=party)


def _count_call(input_set: InputSet) -> Costs:
    """Make the input set's first call, and verify its result."""
    inputs = input_set.shared | input_set.items[0]
    outcome = input_set.driver.perform(input_set.op, inputs, profile=True)
    input_set.check_result(0, outcome)
    require(CYCLES in outcome.counts, f"invalid reply: {input_set.op} reports no cycles")
    return costs_of([outcome])


def _count_operation(
    context: MeasureContext, driver: Driver, op: str, messages: Messages | None
) -> list[Observation]:
    """Count one call with each key. The first is then repeated, and must give the same counts."""
    case, inputs = driver.case, context.passed[driver.case]

    def count(keys: int) -> list[Costs]:
        driver.open(derive_seed("simulation", context.pool.settings.seed, op))
        input_sets = [
            input_set_class(case, op)(
                driver, op, inputs, messages or context.experiment.messages[0], key
            )
            for key in range(keys)
        ]
        return [_count_call(input_set) for input_set in input_sets]

    calls = count(len(inputs.keys))
    require(count(1) == calls[:1], f"the same seed gives {op} other counts")
    return list(_observations(op, calls, messages.size if messages else None))


def _simulate(context: MeasureContext, case: Case, recorder: Recorder) -> list[Observation]:
    """Count what a case costs: from its checked sessions if it has any, or else by new calls."""
    experiment, observed = context.experiment, context.observations[case]
    if sessions := context.passed[case].sessions:
        size = experiment.messages[0].size if case.scheme.result == "message" else None
        return [*_count_sessions(sessions, size), *observed]
    # Loading a key only copies it, since firmware parses its key in each operation.
    left_out = {"load_secret", "load_public"}
    if context.requests[case].key_maker not in (None, case):
        left_out.add("keygen")
    operations = tuple(op for op in experiment.cases[case] if op not in left_out)
    with recorder.driver() as driver:
        recorder.current = "repeatable"
        counted = [
            seen
            for op, messages in timed_series(operations, experiment.messages)
            for seen in _count_operation(context, driver, op, messages)
        ]
        recorder.record("the same seed gives the same counts, and each result is valid")
    return observed + counted


def _summary_rows(context: TabulateContext) -> Iterator[SummaryRow]:
    """Give each observation's row, and after one of cycles the time at the profile's clock."""
    for case, seen in context.observed():
        yield observation_row(case, seen, Origin.SIMULATED)
        if seen.metric == CYCLES:
            times = [cycles * 1e9 / context.hardware.hertz for cycles in seen.values]
            yield observation_row(case, replace(seen, metric="ns", values=times), Origin.SIMULATED)


def _tabulate(context: TabulateContext) -> Results:
    models, simulated = context.study.energy, list(_summary_rows(context))
    summary = [*simulated, *modelled_rows(models, simulated, "cryptography", "joules")]
    tables = Tables(
        summary=summary,
        comparisons=list(exact_comparisons(simulated, CYCLES)),
        energy=list(energy_rows(models, simulated)),
    )
    # Claims may name these two as metrics, though summary.csv does not have them.
    battery = [
        row for name in ("share", "days") for row in modelled_rows(models, simulated, name, name)
    ]
    return Results(tables, Evidence(rows=summary + battery))


def _operations(case: Case, listed: list[str]) -> list[str]:
    if not case.implementation.is_firmware:
        raise firmware_mismatch(case)
    return listed_operations(case, listed)


SIMULATED = Method(
    "simulated",
    MethodRules(_operations, message_bytes=MESSAGE_BYTES, figures=("energy", "battery")),
    lambda context: observe_each(context, _simulate),
    _tabulate,
    exclusive=False,
    is_portable=True,
    on_chip=True,
    is_watched=True,
)
