"""The check `constant_time`: branches, addresses and divisions that depend on a secret."""

import linecache
import re
import time
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from ..checks.keys import KeyPair, derive_seed
from ..config.cases import Case
from ..drivers.driver import Fields, Outcome
from ..drivers.pool import DriverPool
from ..errors import CaseFailure, MachineError, require
from .exercise import ACTIVITIES, MESSAGE_SIZES
from .faults import Fault, Frame
from .key_bytes import secret_bytes
from .memcheck import BRANCH, Memcheck
from .memory import SLOWEST_KEYGEN_UNDER_VALGRIND, too_slow_for_valgrind
from .rows import MAX_FINDINGS, Rows
from .samples import Samples
from .watching import Watch

CHECK = "constant_time"
# What each operation's calls would take without valgrind.
SECONDS = 0.02
MAX_CALLS = 16
# Memcheck unwinds the stack at every branch on a secret, so code that has millions, such as a
# search for primes, is thousands of times as slow. No further call begins after this long, and
# keygen is given up.
MAX_SECONDS = 15
SLOWDOWN = 500
MAX_NAMES = 4
# Code may lack debugging information, and assembly may lack the means to find its caller.
UNPLACED = Frame("code without line numbers")
# libsodium's scalar multiplications end by testing whether their result is the neutral element.
# That happens only for a scalar of zero, so the branch tells nothing.
HARMLESS = re.compile(r"_?crypto_scalarmult(_\w+25519\w*)?")


def check_constant_time(
    pool: DriverPool, case: Case, samples: Samples, uninitialised: list[Fault], rows: Rows
) -> None:
    """Add the check's rows. Memcheck reports the `uninitialised` faults here too, as if secrets."""
    if reason := too_slow_for_valgrind(samples):
        rows.add(CHECK, "skipped", reason)
        return
    require(bool(samples.keys), f"there is no key to mark: {samples.failure}")
    memcheck = Memcheck(marks_secrets=True)
    with Watch(pool, case, memcheck) as watch:
        calls = MarkedCalls(watch, samples)
        calls.run()
    if watch.completed and not memcheck.is_proven:
        raise MachineError("valgrind missed a fault that was planted to test it")
    known = {fault.stack for fault in uninitialised}
    faults = [fault for fault in watch.faults if fault.stack not in known and _is_leak(fault)]
    entries = case.implementation.declassified
    leaks = [fault for fault in faults if not any(_covers(entry, fault) for entry in entries)]
    if leaks:
        groups = _by_function(leaks)
        rest = ", ".join(name for _, name in list(groups)[MAX_FINDINGS:])
        details = [_describe(group) for group in groups.values()]
        rows.add_findings(CHECK, details, f" functions: {rest}")
        return
    if watch.has_hung and calls.crashes:
        raise MachineError(f"valgrind did not finish: {watch.unexplained[-1]}")
    if missing := [op for op in calls.operations if not watch.completed[op]]:
        raise CaseFailure(f"{missing[0]} did not run to its end: {watch.failures.get(missing[0])}")
    if calls.crashes:
        raise CaseFailure(next(iter(watch.unexplained or watch.failures.values())))
    require(calls.marked > 0, "no byte of the secret key is secret, so there is nothing to mark")
    if not (memcheck.followed_secrets or faults):
        reason = "the marks reach no output, so they were lost, as when a key is parsed by a table"
        rows.add(CHECK, "skipped", reason)
        return
    detail = (
        f"no branch, address or division in {', '.join(calls.operations)} depended on the random "
        f"bytes or on {calls.marked:,} of the secret key's {len(samples.keys[0].secret):,} bytes"
    )
    if used := [entry for entry in entries if any(_covers(entry, fault) for fault in faults)]:
        detail += f", except in what is declassified: {', '.join(used)}"
    if "keygen" not in calls.operations:
        detail += "; keygen is too slow for valgrind, and was not run to its end"
    rows.add(CHECK, "passed", f"{detail}; this covers only the paths that ran, and is no proof")


class MarkedCalls:
    """Performs each operation that uses a secret, with the inputs that have marks.c mark it."""

    def __init__(self, watch: Watch, samples: Samples) -> None:
        self.watch, self.samples, self.case = watch, samples, watch.case
        marks = {
            key.secret: secret_bytes(key, samples.keys, self.case.scheme.key_format)
            for key in samples.keys
        }
        self.masks = {
            secret: (own * 0xFF).astype("uint8").tobytes() for secret, own in marks.items()
        }
        self.marked = int(marks[samples.keys[0].secret].sum())
        self.operations: dict[str, None] = {}
        # Giving up on keygen does not count.
        self.crashes = 0

    def run(self) -> None:
        samples, exchange = self.samples, self.samples.exchange(self.case)
        deadline = time.monotonic() + MAX_SECONDS
        # Signing comes first, because memcheck reports each place only once.
        for call in range(samples.affordable(exchange.sends, SECONDS, 2, MAX_CALLS)):
            if call and time.monotonic() > deadline:
                break
            key: KeyPair = samples.keys[call % len(samples.keys)]
            message = (derive_seed("message", call) * 32)[: MESSAGE_SIZES[call]]
            sent = self._perform(exchange.sends, exchange.sender_keys(key) | {"message": message})
            if sent:
                inputs = exchange.receiver_inputs(exchange.token(key, message, sent))
                if "secret_key" in inputs:
                    self._perform(exchange.receives, inputs)
        if "update" in samples.seconds:
            self._perform("update", {"secret_key": samples.keys[0].secret})
        self.crashes = self.watch.crashes
        if samples.seconds["keygen"] < SLOWEST_KEYGEN_UNDER_VALGRIND and not self.watch.has_hung:
            self._make_keys()

    def _make_keys(self) -> None:
        for _ in range(self.samples.affordable("keygen", SECONDS / 4, 1, MAX_CALLS // 4)):
            self._perform("keygen", self.samples.keygen_inputs, MAX_SECONDS)
        if self.watch.has_hung:
            del self.operations["keygen"]
        else:
            self.crashes = self.watch.crashes

    def _perform(self, op: str, inputs: Fields, timeout: float | None = None) -> Outcome | None:
        self.operations[op] = None
        seed = derive_seed(CHECK, self.watch.pool.settings.seed, self.watch.completed.total())
        marks = {"secret_seed": seed}
        if "secret_key" in inputs:
            marks["secret_mask"] = self.masks[inputs["secret_key"]]
        timeout = timeout or 2 * MAX_SECONDS + SLOWDOWN * self.samples.seconds.get(op, 0)
        return self.watch.perform(op, {**inputs, **marks}, ACTIVITIES[op], timeout)


def _is_leak(fault: Fault) -> bool:
    """False for the driver's own use of a status or a length, which the caller sees anyway."""
    calls = fault.library_calls
    if calls and HARMLESS.fullmatch(calls[0].function) and not calls[0].lacks_lines:
        return False
    is_users = fault.own_frame or any(frame.lacks_lines for frame in calls)
    return bool(is_users) or not any(frame.is_driver for frame in fault.stack)


def _covers(entry: str, fault: Fault) -> bool:
    """True if an entry of `declassified` accepts the fault.

    A function covers its own code, all that it calls, and a branch on the line that calls it.
    """
    file, _, line = entry.rpartition(":")
    if file:
        return any(
            frame.line == int(line) and Path(frame.file).match(file) for frame in fault.stack
        )
    names = [frame.function for frame in fault.stack if not frame.is_driver]
    names += [entry for frame in fault.stack if _is_renamed(entry, frame)]
    if fault.what == BRANCH and fault.stack and fault.stack[0].file:
        text = linecache.getline(fault.stack[0].file, fault.stack[0].line)
        names += re.findall(r"(\w+)\s*\(", text)
    return any(fnmatchcase(name, entry) for name in names)


def _is_renamed(name: str, frame: Frame) -> bool:
    """True if the frame's function has this name in its source, and a macro adds a prefix."""
    if not (frame.file and frame.function.endswith(f"_{name}")):
        return False
    words = re.findall(r"\w+", "".join(linecache.getlines(frame.file)))
    return name in words and frame.function not in words


def _by_function(faults: Sequence[Fault]) -> dict[tuple[str, str], list[Fault]]:
    """Group the faults by the file and the name of the user's function that has them."""
    groups: dict[tuple[str, str], list[Fault]] = {}
    for fault in faults:
        frame = fault.own_frame or UNPLACED
        groups.setdefault((frame.file, frame.function), []).append(fault)
    return groups


def _joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _some(names: Iterable[str]) -> str:
    """Join the first few different names."""
    distinct = list(filter(None, dict.fromkeys(names)))
    more = f" and {len(distinct) - MAX_NAMES} more" if len(distinct) > MAX_NAMES else ""
    return ", ".join(distinct[:MAX_NAMES]) + more


def _describe(faults: Sequence[Fault]) -> str:
    """Describe all the leaks of one function in one line."""
    frames = [fault.own_frame or UNPLACED for fault in faults]
    frame, (_, *lines) = min(frames, key=lambda f: f.line), sorted({f.line for f in frames})
    kinds = sorted({fault.what for fault in faults})
    verb = "depends" if len(kinds) == 1 else "depend"
    text = f"{_joined(kinds)} in {frame.function} {verb} on a secret"
    calls = [fault.library_calls for fault in faults if fault.library_calls]
    outer, inner = (_some(call[end].function for call in calls) for end in (-1, 0))
    if frame.file and outer:
        text += f", through {outer}"
    # The innermost functions of a large library would only bury the user's line.
    is_short = len({call[0].function for call in calls}) <= MAX_NAMES
    if inner and ((inner != outer and is_short) or not frame.file):
        text += f", in {inner}"
    if lines:
        text += f"; also at line{'s' if len(lines) > 1 else ''} {', '.join(map(str, lines))}"
    text += f" (while {_joined(list(dict.fromkeys(fault.activity for fault in faults)))})"
    return f"{frame.place}: {text}" if frame.file else text
