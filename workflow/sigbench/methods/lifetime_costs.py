"""Computes the costs of a key's whole lifetime: measured, or modelled if it is too long to run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..analysis.arrays import np
from ..analysis.rows import observation_row, row_of
from ..analysis.statistics import Launches, by_launch, of_launches
from ..analysis.timings import Timing
from ..config.cases import Case
from ..config.experiments import UNIT_OPERATIONS, Experiment, Model
from ..store.measurement import Observation
from ..store.operations import PER_PERIOD, WORST_UPDATE
from ..store.rows import LifetimeRow, Origin, SummaryRow

LIFETIME_OPERATIONS = ("keygen", "sign", "verify", "update")


@dataclass
class Lifetime:
    """A case's costs over the lifetime of a key, measured or modelled."""

    case: Case
    kind: str
    # By operation: its cost in each launch.
    costs: dict[str, Launches]
    # The period that the slowest update leads to.
    worst_period: int | None = None
    sizes: list[Observation] = field(default_factory=list)

    def add_updates(self, updates: Launches) -> None:
        """Add the mean update, the slowest update, and the cost of the key per period.

        `updates` has a row for each launch, and a column for each update.
        """
        worst = int(np.median(updates, axis=0).argmax())
        self.worst_period = worst + 1
        self.costs |= {
            "update": updates.mean(axis=1),
            WORST_UPDATE: updates[:, worst],
            PER_PERIOD: (self.costs["keygen"] + updates.sum(axis=1)) / (updates.shape[1] + 1),
        }


def lifetimes_of(
    experiment: Experiment, timings: Sequence[Timing], seen: Mapping[str, list[Observation]]
) -> list[Lifetime]:
    """Collect the measured lifetimes, and then model the others. `seen` has each case's counts."""
    found: dict[Case, Lifetime] = {}
    for timing in timings:
        lifetime = found.setdefault(timing.case, Lifetime(timing.case, Origin.MEASURED, {}))
        lifetime.costs[timing.op] = by_launch(timing.slices["ns"], timing.statistic)
    for timing in timings:
        if timing.calls is not None:
            launches = timing.calls["launch"].nunique()
            found[timing.case].add_updates(timing.calls["ns"].to_numpy(float).reshape(launches, -1))
    return list(found.values()) + [
        _modelled(case, model, found[model.base], seen, experiment.periods or 0)
        for case, model in experiment.models.items()
        if model.base in found and model.stand_in in found
    ]


def _modelled(
    case: Case, model: Model, base: Lifetime, seen: Mapping[str, list[Observation]], periods: int
) -> Lifetime:
    """Model a lifetime as the stand-in's counts of base operations, times the real base's costs.

    The model leaves out the construction's own work, such as hashing and encoding keys.
    """
    values = {
        (observation.op, observation.quantity): observation.values
        for observation in seen[model.stand_in.name]
    }

    def calls(op: str, unit: str) -> Launches:
        length = {"keygen": 1, "update": periods - 1}.get(op, periods)
        return np.array(values.get((op, f"base {unit}"), [0] * length), float)

    costs = {
        op: np.sum([np.outer(base.costs[u], calls(op, u)) for u in UNIT_OPERATIONS], axis=0)
        for op in LIFETIME_OPERATIONS
    }
    lifetime = Lifetime(
        case, Origin.MODELLED, {op: cost.mean(axis=1) for op, cost in costs.items()}
    )
    lifetime.add_updates(costs["update"])
    if (other := model.stand_in.bases[0].name) in seen:
        sizes = np.array(values["sign", "signature"], float)
        # A signature holds each key that its verifier loads, and each signature that it checks.
        for unit, quantity in (("load_public", "public_key"), ("verify", "signature")):
            ours, theirs = (
                np.mean(
                    next(
                        observation.values
                        for observation in seen[name]
                        if observation.quantity == quantity
                    )
                )
                for name in (model.base.name, other)
            )
            sizes += calls("verify", unit) * (ours - theirs)
        template = next(
            observation
            for observation in seen[model.stand_in.name]
            if observation.quantity == "signature"
        )
        lifetime.sizes.append(replace(template, values=sizes.round().tolist()))
    return lifetime


def lifetime_rows(lifetime: Lifetime, message_bytes: int) -> Iterator[SummaryRow]:
    """Give the rows of summary.csv that follow from a whole lifetime, and not from one series."""
    for op, costs in lifetime.costs.items():
        if lifetime.kind == Origin.MODELLED or op in (WORST_UPDATE, PER_PERIOD):
            cost = of_launches(costs)
            yield row_of(
                lifetime.case,
                op=op,
                message_bytes=message_bytes if op in ("sign", "verify") else None,
                kind=lifetime.kind,
                metric="ns",
                statistic="mean",
                n=len(costs),
                launches=len(costs),
                mean=cost.value,
                median=float(np.median(costs)),
                ci_low=cost.low,
                ci_high=cost.high,
                mean_low=cost.low,
                mean_high=cost.high,
                period=lifetime.worst_period if op == WORST_UPDATE else None,
            )
    yield from (observation_row(lifetime.case, size, lifetime.kind) for size in lifetime.sizes)


def launch_rows(lifetime: Lifetime) -> Iterator[LifetimeRow]:
    """Give the rows of lifetimes.csv."""
    for op in ("keygen", "sign", "verify", PER_PERIOD):
        for launch, ns in enumerate(lifetime.costs.get(op, ())):
            yield LifetimeRow(
                case=lifetime.case.name, op=op, launch=launch, ns=float(ns), kind=lifetime.kind
            )
