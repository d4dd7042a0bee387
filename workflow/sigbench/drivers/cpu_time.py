"""Reads from Linux how much CPU time a driver has used, with all its threads and children."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

NS_PER_TICK = 10**9 // os.sysconf("SC_CLK_TCK")


@dataclass(frozen=True)
class CpuTime:
    """Nanoseconds of CPU: of a process's first thread, and of its other threads and children."""

    main: int = 0
    helpers: int = 0


def _children(pid: int) -> list[int]:
    found: list[int] = []
    for task in os.listdir(f"/proc/{pid}/task"):
        # A thread may end at any moment.
        with suppress(OSError):
            found += map(int, Path(f"/proc/{pid}/task/{task}/children").read_bytes().split())
    return found


def _tree_ns(pid: int) -> int:
    """Sum the CPU time of a process's threads and of its descendants, living or ended."""
    # The number of the process's CPU clock, as clock_getcpuclockid(3) makes it.
    total = time.clock_gettime_ns(~pid << 3 | 2)
    # Fields 16 and 17 are the user and system time of the children that it has waited for.
    fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    total += (int(fields[13]) + int(fields[14])) * NS_PER_TICK
    for child in _children(pid):
        with suppress(OSError):
            total += _tree_ns(child)
    return total


def cpu_time(pid: int) -> CpuTime | None:
    """Read a process's CPU time. Return None if it has ended, or the kernel does not tell."""
    try:
        total = _tree_ns(pid)
        main = int(Path(f"/proc/{pid}/schedstat").read_bytes().split()[0])
    except OSError:
        return None
    return CpuTime(main, total - main)


def host_pid(ancestor: int, inner_pid: int) -> int | None:
    """Find the descendant of `ancestor` that has this number inside its container."""
    with suppress(OSError):
        for line in Path(f"/proc/{ancestor}/status").read_bytes().splitlines():
            if line.startswith(b"NSpid:") and int(line.split()[-1]) == inner_pid:
                return ancestor
        for child in _children(ancestor):
            if found := host_pid(child, inner_pid):
                return found
    return None
