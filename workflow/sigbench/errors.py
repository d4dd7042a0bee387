"""The errors that sigbench reports without a traceback, and the exit status of each."""

import difflib
from collections.abc import Iterable
from pathlib import Path

MAX_CHOICES_SHOWN = 14


class SigbenchError(Exception):
    exit_status: int


class CaseFailure(SigbenchError):
    """A case failed because of its driver or its build. The other cases continue."""

    exit_status = 1

    def __init__(self, cause: str, log: Path | None = None) -> None:
        super().__init__(f"{cause} (log: {log})" if log else cause)
        self.cause = cause
        self.log = log


class Unavailable(CaseFailure):
    """The case needs something that this machine cannot provide. It is skipped, not failed."""


class InputError(SigbenchError):
    """The user gave a wrong argument, setting or file."""

    exit_status = 2


class MachineError(SigbenchError):
    """The machine or one of its tools failed, as when Docker or the cache cannot be used."""

    exit_status = 3


def require(holds: bool, cause: str) -> None:
    """Fail the case with this cause, unless the condition holds."""
    if not holds:
        raise CaseFailure(cause)


def unknown(what: str, given: object, choices: Iterable[object]) -> str:
    """Return a message that says a value is unknown, and suggests the nearest valid choice."""
    options = list(choices)
    names = [str(option) for option in options]
    if not names:
        return f"unknown {what} '{given}'; there is none to choose from"
    numbers = [option for option in options if isinstance(option, int)]
    if isinstance(given, int) and numbers:
        nearest = str(min(numbers, key=lambda number: abs(number - given)))
    else:
        nearest = difflib.get_close_matches(str(given).lower(), names, n=1, cutoff=0)[0]
    listing = f" (choices: {', '.join(names)})" if 1 < len(names) <= MAX_CHOICES_SHOWN else ""
    return f"unknown {what} '{given}'; did you mean '{nearest}'?{listing}"


def explain(error: OSError) -> str:
    """Describe an OSError as "file: reason", without its error number."""
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}" if error.filename else reason
