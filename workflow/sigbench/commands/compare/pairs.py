"""Measures cases at two revisions, each against itself, in the same rounds.

A short first look picks suspects. Only later ones, from new launches, can give a verdict, at a
confidence that allows for the number of all comparisons and looks.
"""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...analysis.rows import observation_row
from ...analysis.simulated import simulated_rows
from ...analysis.statistics import estimate
from ...analysis.timings import read_timings, shared_statistic
from ...checks.input_sets import takes_messages
from ...checks.runner import Examiner, is_unavailable
from ...config.settings import Settings
from ...drivers.pool import DriverPool
from ...errors import MachineError
from ...files import Json, slug, whole_file
from ...progress import ProgressBar
from ...timing.measurement import make_series, measure
from ...timing.schedule import Budget
from ...timing.series import Slot
from ...units import counted
from .changes import Side, changes_between, verdict_of
from .revisions import Revision
from .watch import Watched

# The chance that a run without any change shows one beyond its interval.
FALSE_ALARMS = 0.01
MAX_FIRST_SECONDS = 3
# Each may be so many times as long as the first.
LATER_LOOKS = {"second": 4, "third": 12}
# Of the time, for the first look.
FIRST_SHARE = 0.4
LAUNCHES, LAUNCH_OVERHEAD = 200, 0.4


@dataclass(frozen=True)
class Pair:
    watched: Watched
    op: str
    slots: tuple[Slot, Slot]


def _is_suspect(row: Json, least: float) -> bool:
    """It has no verdict yet, but seems to have moved."""
    margin = 1 + least / 2
    return row["verdict"] == "same" and not 1 / margin < row.get("ratio", 1) < margin


class Comparison:
    def __init__(
        self, settings: Settings, revisions: tuple[Revision, Revision], folder: Path
    ) -> None:
        """It keeps its samples and its logs in the folder."""
        self.settings, self.revisions, self.folder = settings, revisions, folder
        self.machine: Json = {}

    def run(self, watched: Sequence[Watched], seconds: float) -> list[Json]:
        sides: list[tuple[list[Json], list[Json]]] = [([], []), ([], [])]
        with DriverPool(self.settings, self.settings.hardware[0], self.folder / "logs") as pool:
            print(f"Checking {counted(len(watched), 'case')} at both revisions", file=sys.stderr)
            pairs = [pair for one in watched for pair in self._examine(pool, one, sides)]
            changes = changes_between(*(Side(*side) for side in sides))
            return changes + self._time_all(pool, pairs, seconds)

    def _time_all(self, pool: DriverPool, pairs: Sequence[Pair], seconds: float) -> list[Json]:
        least, deadline = self.settings.least_effect, time.monotonic() + seconds
        first = min(MAX_FIRST_SECONDS, FIRST_SHARE * seconds / max(1, len(pairs)))
        confidence = 1 - FALSE_ALARMS / max(1, len(pairs)) / len(LATER_LOOKS)
        found = self._look(pool, pairs, first, confidence, "first")
        suspects = [index for index, row in enumerate(found) if _is_suspect(row, least)]
        for remaining, (name, times) in zip(
            range(len(LATER_LOOKS), 0, -1), LATER_LOOKS.items(), strict=True
        ):
            fitting = (deadline - time.monotonic()) / remaining / max(1, len(suspects))
            each = min(times * first, max(first, fitting))
            again = self._look(pool, [pairs[index] for index in suspects], each, confidence, name)
            for index, row in zip(suspects, again, strict=True):
                found[index] = row
                if "ratio" in row:
                    row["verdict"] = verdict_of(
                        row["ratio"], row["ratio_low"], row["ratio_high"], least
                    )
            suspects = [index for index in suspects if _is_suspect(found[index], least)]
        return found

    def _place(self, one: Watched) -> Json:
        firmware = one.case.implementation.is_firmware
        hardware = self.settings.simulators[0] if firmware else self.settings.hardware[0]
        return {
            "study": one.study,
            "experiment": one.experiment,
            "hardware": hardware.name,
            "case": one.case.name,
        }

    def _examine(
        self, pool: DriverPool, one: Watched, sides: list[tuple[list[Json], list[Json]]]
    ) -> list[Pair]:
        slots = []
        for index, (revision, (summary, checks)) in enumerate(
            zip(self.revisions, sides, strict=True)
        ):
            if (case := revision.case(one.case)) is None:
                continue
            catalogue = revision.catalogue
            operations = tuple(op for op in one.operations if op in case.scheme.operations)
            # The earlier revision was checked against its peers in its own day.
            peers = catalogue.peers(case) if index else []
            found = Examiner(
                pool, case, peers, operations, (one.messages,), catalogue.key_maker(case)
            ).examine()
            if is_unavailable(found.checks[-1]):
                raise MachineError(found.checks[-1]["detail"])
            if case.implementation.is_firmware:
                rows = list(
                    simulated_rows(case, found.observations, self.settings.simulators[0].hertz)
                )
            else:
                rows = [observation_row(case, seen) for seen in found.observations]
            summary += [row | self._place(one) for row in rows]
            checks += [row | self._place(one) for row in found.checks]
            slots += [(Slot(index, case, found.material), operations)] if found.material else []
        if len(slots) < 2:
            return []
        return [
            Pair(one, op, (slots[0][0], slots[1][0])) for op in slots[1][1] if op in slots[0][1]
        ]

    def _look(
        self, pool: DriverPool, pairs: Sequence[Pair], seconds: float, confidence: float, name: str
    ) -> list[Json]:
        rows: list[Json] = []
        if pairs:
            with ProgressBar(
                f"The {name} look, at {counted(len(pairs), 'operation')}", seconds * len(pairs)
            ) as progress:
                for pair in pairs:
                    progress(len(rows) / len(pairs))
                    rows.append(self._time(pool, pair, seconds, confidence, name))
        return rows

    def _time(
        self, pool: DriverPool, pair: Pair, seconds: float, confidence: float, name: str
    ) -> Json:
        one, slots = pair.watched, [replace(slot) for slot in pair.slots]
        series = [made for slot in slots for made in make_series(slot, (pair.op,), (one.messages,))]
        budget = Budget(seconds, LAUNCHES, self.settings.sampling.precision, None, LAUNCH_OVERHEAD)
        path = self.folder / "samples" / f"{slug(one.case.name)}.{pair.op}.{name}.csv.gz"
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as samples:
            self.machine = measure(pool, series, budget, samples, lambda _: None)["machine"]
        row = self._place(one) | {"op": pair.op, "metric": "ns", "verdict": "same"}
        row["message_bytes"] = one.messages.size if takes_messages(pair.op) else None
        if failure := slots[1].failure or slots[0].failure:
            return row | {"verdict": "failed" if slots[1].failure else "new", "detail": failure}
        old, new = read_timings(path, {slot.index: slot.case for slot in slots})
        found = estimate(
            [new.slices["ns"]], [old.slices["ns"]], shared_statistic([old, new]), confidence
        )
        row |= {"before": old.cost().value, "after": new.cost().value}
        return row | (
            {"ratio": found.value, "ratio_low": found.low, "ratio_high": found.high}
            if found
            else {}
        )
