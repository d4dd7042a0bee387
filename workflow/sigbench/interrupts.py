"""Turns Ctrl-C and SIGTERM into one KeyboardInterrupt, after which drivers are cleaned up."""

import math
import signal
import time

INTERRUPTED = 130
# The same signal may be delivered several times: Linux signals a parent's death once for each of
# the parent's threads.
IGNORE_REPEATS_SECONDS = 2


def listen_for_interrupts() -> None:
    last = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal last
        if time.monotonic() - last > IGNORE_REPEATS_SECONDS:
            last = time.monotonic()
            raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, interrupt)
    # A shell starts a background job with SIGINT ignored. Leave it that way.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)
