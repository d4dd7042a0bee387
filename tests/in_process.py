"""Runs sigbench's code inside the test's process, as if it had a process of its own.

Starting Python and importing sigbench takes longer than most commands do.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from unittest import mock

from sigbench.commands.main import main
from sigbench.interrupts import INTERRUPTED

# These functions remember what depends on their arguments and on sigbench's own files alone.
LASTING_CACHES = (
    "_evaluator",
    "_parsed",
    "_tail",
    "_validator",
    "_variant",
    "for_target",
    "read_definition",
)


def clear_caches():
    """Forget what a new process would not know, such as whether Docker answers."""
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith("sigbench."):
            for name, value in vars(module).items():
                if name not in LASTING_CACHES and hasattr(value, "cache_clear"):
                    value.cache_clear()


@contextmanager
def as_new_process(cwd, env=None):
    """Set the working folder and the variables, and afterwards undo what the code has changed."""
    assert threading.current_thread() is threading.main_thread(), "threads need sigbench_process"
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    cpus = os.sched_getaffinity(0)
    clear_caches()
    try:
        with chdir(cwd), mock.patch.dict(os.environ, env or {}):
            yield
    finally:
        clear_caches()
        os.sched_setaffinity(0, cpus)
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def _redirected(descriptor, redirect, file):
    """Send a stream to the file, with whatever child processes write to its descriptor."""
    original = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        with (
            open(descriptor, "w", 1, "utf-8", "backslashreplace", closefd=False) as stream,
            redirect(stream),
        ):
            yield
    finally:
        os.dup2(original, descriptor)
        os.close(original)


def run_main(arguments, cwd, env=None):
    """Run the command line, and return what `subprocess.run` would with captured text."""
    argv = ["sigbench", *arguments]
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as stdout,
        tempfile.TemporaryFile("w+", encoding="utf-8") as stderr,
    ):
        with ExitStack() as stack:
            stack.enter_context(as_new_process(cwd, env))
            stack.enter_context(_redirected(1, redirect_stdout, stdout))
            stack.enter_context(_redirected(2, redirect_stderr, stderr))
            stdin = stack.enter_context(open(os.devnull))
            stack.enter_context(mock.patch.multiple(sys, argv=argv, stdin=stdin))
            status = _exit_status()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(argv, status, stdout.read(), stderr.read())


def _exit_status():
    try:
        main()
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            # The Ctrl-C was meant for pytest.
            raise KeyboardInterrupt from None
        return ending.code
    raise AssertionError("the command did not exit")
