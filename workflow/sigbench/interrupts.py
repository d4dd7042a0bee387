"""Turns Ctrl-C and SIGTERM into one KeyboardInterrupt, after which drivers are cleaned up."""

import math
import signal
import time

INTERRUPTED = 130
# One blow may arrive many times: Linux signals a parent's death once for each of its threads.
ECHO_SECONDS = 2


def listen_for_interrupts() -> None:
    last = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal last
        if time.monotonic() - last > ECHO_SECONDS:
            last = time.monotonic()
            raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, interrupt)
    # A job in the background stays deaf to Ctrl-C.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)
