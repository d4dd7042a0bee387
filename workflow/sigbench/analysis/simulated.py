"""The rows of firmware: its cycles, and the time that they stand for."""

from collections.abc import Iterator, Sequence

from ..config.cases import Case
from ..files import Json
from .rows import observation_row


def simulated_rows(case: Case, observations: Sequence[Json], hertz: int) -> Iterator[Json]:
    for seen in observations:
        yield observation_row(case, seen) | {"kind": "simulated"}
        if seen["metric"] == "cycles":
            times = {"metric": "ns", "values": [cycles * 1e9 / hertz for cycles in seen["values"]]}
            yield observation_row(case, seen | times) | {"kind": "simulated"}
