"""A launcher that forks drivers from one process, for Sage, which takes seconds to start.

It obeys the same commands as sigbench's own launcher.sh.
"""

import os
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import IO, NoReturn

Serve = Callable[[IO[bytes], IO[bytes]], None]


def _drive(serve: Serve, stem: str) -> NoReturn:
    try:
        log = os.open(f"{stem}.err", os.O_WRONLY)
        os.dup2(log, 1)
        os.dup2(log, 2)
        with open(f"{stem}.in", "rb") as requests, open(f"{stem}.out", "wb") as replies:
            serve(requests, replies)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _supervise(serve: Serve, stem: str) -> NoReturn:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    driver = os.fork()
    if driver == 0:
        _drive(serve, stem)
    try:
        Path(f"{stem}.pid").write_text(f"{driver}\n")
        status = os.waitstatus_to_exitcode(os.waitpid(driver, 0)[1])
        Path(f"{stem}.status").write_text(f"{status if status >= 0 else 128 - status}\n")
    finally:
        os._exit(0)


def launch(serve: Serve, folder: str, commands: IO[bytes], replies: IO[bytes]) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    sys.stdout.flush()
    replies.write(b"ready\n")
    replies.flush()
    try:
        for line in commands:
            action, name = line.decode().split()
            if action == "start" and os.fork() == 0:
                _supervise(serve, f"{folder}/{name}")
            if action == "kill":
                try:
                    os.kill(int(Path(f"{folder}/{name}.pid").read_text()), signal.SIGKILL)
                except (OSError, ValueError):
                    continue
    finally:
        os.killpg(0, signal.SIGKILL)
