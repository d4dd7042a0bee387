"""What the methods that time nothing share: they take one case after another."""

from collections.abc import Callable

from ..checks.result import Recorder
from ..config.cases import Case
from ..store.measurement import Measurement, Observation
from ..timing.machine import Stopwatch, describe_machine
from ..timing.samples import SampleWriter
from .method import MeasureContext

# Returns all of a case's observations, and adds the case's rows of checks.csv to the recorder.
Observer = Callable[[MeasureContext, Case, Recorder], list[Observation]]


def observe_each(context: MeasureContext, observe: Observer) -> Measurement:
    """Observe each case in turn. One that fails gets no observations, and the others go on."""
    # Every job has a file of raw samples. This one holds only the header.
    SampleWriter(context.samples).close()
    stopwatch, checks, observations = Stopwatch(), [], {}
    for case in context.passed:
        recorder = Recorder(context.pool, case)
        with recorder.catching_failures():
            observations[case.name] = observe(context, case, recorder)
        checks += recorder.rows
    return Measurement(
        started=stopwatch.started,
        seconds=stopwatch.seconds,
        machine=describe_machine(None),
        implementations=context.pool.provenance(),
        checks=checks,
        observations=observations,
    )
