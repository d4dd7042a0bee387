"""The schedules, on a simulated clock."""

from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigbench.timing.schedule import Budget, Elapsed, schedule_for
from sigbench.timing.series import Series, Slot


def simulate(case, costs, budget):
    """Returns the series, the rounds that each took part in, and the time that it all took."""
    series = [Series(Slot(i, case, None), "sign", None, cost, None) for i, cost in enumerate(costs)]
    schedule, so_far, met = schedule_for(budget), Elapsed(), defaultdict(set)
    while rounds := schedule.plan(series, so_far):
        for timed in series:
            if calls := sum(planned.get(timed, 0) for planned in rounds):
                timed.add_launch([round(timed.cost)] * calls, 0)
                met[timed] |= {
                    (so_far.launches, i) for i, planned in enumerate(rounds) if timed in planned
                }
                so_far.seconds += calls * timed.cost / 1e9 + 0.02
                so_far.launching += 0.02
        so_far.launches += 1
    return series, met, so_far.seconds


costs = st.lists(st.floats(4, 9.5).map(lambda exponent: 10**exponent), min_size=1, max_size=5)


@given(costs, st.floats(0.1, 10))
def test_any_two_series_meet_in_at_least_three_launches(catalogue, costs, seconds):
    series, met, _ = simulate(catalogue.case("ed25519"), costs, Budget(seconds, 20, 0.05))
    for timed in series:
        for other in series:
            assert len({launch for launch, _ in met[timed] & met[other]}) >= 3


def test_the_budget_is_kept_and_shared(catalogue):
    series, _, seconds = simulate(catalogue.case("ed25519"), [5e4, 1e6, 2e8], Budget(30, 20, 0.05))
    assert seconds == pytest.approx(30, rel=0.1)
    assert all(6 < timed.calls * timed.cost / 1e9 < 14 for timed in series)


@given(costs, st.integers(3, 500))
def test_a_fixed_number_of_trials_is_exact(catalogue, costs, trials):
    series, _, _ = simulate(catalogue.case("ed25519"), costs, Budget(1, 20, 0.05, trials))
    assert {timed.calls for timed in series} == {trials}
