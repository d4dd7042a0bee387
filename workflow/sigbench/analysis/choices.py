"""Which case is cheapest under a workload, and by how much, from the launches of one experiment."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from ..store.operations import PER_PERIOD
from ..store.rows import LifetimeRow, Origin
from .arrays import np
from .statistics import Estimate, Launches, of_launches
from .workload_costs import metric_cost

# Each ratio of a map runs from 1 to 10,000.
MAP_RATIOS = [10 ** (step / 8) for step in range(33)]


@dataclass(frozen=True)
class Winner:
    """The cheapest case at one point of a map of workloads."""

    verifies: float
    signatures: float
    case: str
    # The runner-up's cost divided by the winner's.
    margin: Estimate
    # True if the winner or the runner-up is modelled.
    modelled: bool


class Field:
    """The cases that compete, with their costs in each launch, from the rows of lifetimes.csv."""

    def __init__(self, rows: Iterable[LifetimeRow], one_time: Collection[str]) -> None:
        self.kinds: dict[str, str] = {}
        series: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for row in rows:
            series[row.case][row.op].append(row.ns)
            self.kinds[row.case] = row.kind
        self.costs = {c: {op: np.array(ns) for op, ns in ops.items()} for c, ops in series.items()}
        self.one_time = one_time

    def cost(self, case: str, metric: str, verifies: float, signatures: float) -> Launches:
        """Compute the case's cost under a workload, for each launch."""
        own = self.costs[case]
        key = own.get(PER_PERIOD, own["keygen"]) if metric.endswith("*") else own["keygen"]
        signatures = 1 if case in self.one_time else signatures
        return metric_cost(metric, key, own["sign"], own["verify"], verifies, signatures)

    def ranked(
        self, cases: Iterable[str], metric: str, verifies: float, signatures: float
    ) -> list[tuple[str, Launches]]:
        """List the cases with their costs under a workload, the cheapest first."""
        costs = [(case, self.cost(case, metric, verifies, signatures)) for case in cases]
        return sorted(costs, key=lambda entry: entry[1].sum())

    def winners(self, metric: str) -> Iterator[Winner]:
        """Find the cheapest case at each point of the map, if at least two compete."""
        for point in itertools.product(MAP_RATIOS, repeat=2) if len(self.costs) > 1 else ():
            (case, least), (other, second), *_ = self.ranked(self.costs, metric, *point)
            modelled = Origin.MODELLED in (self.kinds[case], self.kinds[other])
            yield Winner(point[0], point[1], case, of_launches(second, least), modelled)
