"""The checks `memory`, `undefined` and `uninitialised`."""

from ..config.cases import Case
from ..drivers.pool import DriverPool
from ..errors import MachineError
from .exercise import Exercise
from .faults import Fault, distinct
from .memcheck import Memcheck
from .rows import Rows
from .samples import Samples
from .sanitizers import Sanitizers
from .watching import Watch

# What each operation's calls would take without the tool.
SANITIZER_SECONDS, MEMCHECK_SECONDS = 0.5, 0.02
# Valgrind would need minutes for an operation that takes longer than this without it.
SLOWEST_UNDER_VALGRIND = 2.0
SLOWEST_KEYGEN_UNDER_VALGRIND = 0.05
SLOWEST_SANITIZED_KEYGEN = 10.0


def too_slow_for_valgrind(samples: Samples) -> str | None:
    """Say why valgrind is not run on the case, if it is not."""
    for op, seconds in samples.seconds.items():
        if op != "keygen" and seconds > SLOWEST_UNDER_VALGRIND:
            return f"{op} takes {seconds:.1f} s, and valgrind would be some 50 times as slow"
    return None


def check_memory(pool: DriverPool, case: Case, samples: Samples, rows: Rows) -> list[Fault]:
    """Add the rows of the three checks, and return the uses of uninitialised memory."""
    keygen_seconds = samples.seconds.get("keygen", 0)
    sanitized = None
    sanitizers, memcheck = Sanitizers(), Memcheck(marks_secrets=False)
    with rows.making("memory", "undefined"):
        with Watch(pool, case, sanitizers) as watch:
            exercise = Exercise(watch, samples, SANITIZER_SECONDS)
            exercise.run(with_keygen=keygen_seconds < SLOWEST_SANITIZED_KEYGEN, with_damage=True)
        sanitized = exercise
    faults: list[Fault] = []
    with rows.making("uninitialised"):
        if reason := too_slow_for_valgrind(samples):
            rows.add("uninitialised", "skipped", reason)
        else:
            with Watch(pool, case, memcheck) as watch:
                exercise = Exercise(watch, samples, MEMCHECK_SECONDS)
                exercise.run(
                    with_keygen=keygen_seconds < SLOWEST_KEYGEN_UNDER_VALGRIND,
                    # An input that crashes the scheme can keep valgrind busy for minutes first.
                    with_damage=not (sanitized and sanitized.watch.crashes),
                )
            faults = watch.faults
            if watch.completed and not memcheck.is_proven:
                raise MachineError("valgrind missed a fault that was planted to test it")
            _conclude(rows, "uninitialised", exercise, faults)
    if sanitized:
        # Valgrind sees into assembly and libraries, which the sanitizers do not.
        found = sanitized.watch.faults + faults
        unseen = ", ".join(sanitized.watch.installed.build.provenance["without_sanitizers"])
        leaks = "" if sanitizers.checks_leaks else "; leaks cannot be looked for on this machine"
        for check, remark in (("memory", leaks), ("undefined", "")):
            if unseen and not any(fault.check == check for fault in found):
                rows.add(check, "skipped", f"`build` ignored $CFLAGS, so {unseen} has no sanitizer")
            else:
                _conclude(rows, check, sanitized, found, remark)
    return [fault for fault in faults if fault.check == "uninitialised"]


def _conclude(
    rows: Rows, check: str, exercise: Exercise, faults: list[Fault], remark: str = ""
) -> None:
    """Add a check's findings. Without any, it passes only if every operation ran to its end."""
    watch = exercise.watch
    own = distinct(fault for fault in faults if fault.check == check)
    missing = [op for op in exercise.required if not watch.completed[op]]
    if own:
        rows.add_findings(check, [fault.describe() for fault in own])
    elif watch.unexplained:
        rows.add(check, "failed", watch.unexplained[0])
    elif missing:
        cause = watch.failures.get(missing[0], "an earlier operation failed")
        rows.add(check, "failed", f"{missing[0]} did not run to its end: {cause}")
    else:
        if "keygen" not in exercise.required:
            remark += "; keygen is too slow for this tool, and was left out"
        rows.add(check, "passed", f"no report on {', '.join(exercise.tried)}{remark}")
