"""What firmware costs. Its counts are exact, so they are observed on checked calls, not timed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..drivers.driver import Outcome
from ..files import Json
from ..store.operations import PARTIES, SESSION
from .conversations import Transcript
from .input_sets import InputSet
from .self_checks import require
from .sizes import observation

CYCLES = "cycles"

# Metric and quantity -> value.
Costs = dict[tuple[str, str], int]


def costs_of(outcomes: Sequence[Outcome]) -> Costs:
    """Of steps that follow one another: counts add up, and memory has its peak."""
    counts: Counter[str] = Counter()
    costs: Costs = {}
    for outcome in outcomes:
        counts.update(outcome.counts)
        for name, size in outcome.sizes.items():
            costs["bytes", name] = max(size, costs.get(("bytes", name), 0))
    cycles = {(CYCLES, ""): counts.pop(CYCLES)} if CYCLES in counts else {}
    return cycles | costs | {("count", name): total for name, total in counts.items()}


def _observations(op: str, calls: Sequence[Costs], size: int | None, **role: str) -> Iterator[Json]:
    for metric, quantity in dict.fromkeys(key for costs in calls for key in costs):
        values = [costs.get((metric, quantity), 0) for costs in calls]
        yield observation(op, metric, quantity, values, size) | role


def session_observations(transcripts: Sequence[Transcript], size: int | None) -> Iterator[Json]:
    found: dict[tuple[str, str], list[Costs]] = defaultdict(list)
    for transcript in transcripts:
        for party in PARTIES:
            own = [outcome for turn, outcome in transcript.steps if turn.party == party]
            sent = sum(len(outcome.fields.get("sent", b"")) for outcome in own)
            found[transcript.steps[0][0].session, party].append(
                costs_of(own) | {("bytes", "sent"): sent}
            )
    for (session, party), calls in found.items():
        yield from _observations(SESSION, calls, size, session=session, party=party)


def call_observations(input_sets: Sequence[InputSet], size: int | None) -> Iterator[Json]:
    """One audited call of each."""
    calls = []
    for input_set in input_sets:
        outcome = input_set.driver.perform(
            input_set.op, input_set.shared | input_set.items[0], profile=True
        )
        input_set.audit(0, outcome)
        require(CYCLES in outcome.counts, f"nonsense: {input_set.op} reports no cycles")
        calls.append(costs_of([outcome]))
    yield from _observations(input_sets[0].op, calls, size)
