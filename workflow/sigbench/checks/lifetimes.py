"""Takes a key through its periods, checking and counting in each."""

from collections import defaultdict
from collections.abc import Iterator

from ..config.messages import Messages
from ..drivers.driver import Driver, Outcome
from ..errors import require
from ..store.measurement import Observation


def check_each_period(driver: Driver, periods: int, messages: Messages) -> list[Observation]:
    """Sign and verify in each period of a new key, and return the sizes and counts of all calls."""
    calls: dict[str, list[dict[str, int]]] = defaultdict(list)

    def counted(op: str, **inputs: bytes) -> Outcome:
        outcome = driver.perform(op, inputs, profile=True)
        calls[op].append(outcome.counts)
        return outcome

    state = counted("keygen")
    public = state["public_key"]
    secret_sizes, signature_sizes = [], []
    for period in range(periods):
        state = counted("update", secret_key=state["secret_key"]) if period else state
        message = messages[period]
        signature = counted("sign", secret_key=state["secret_key"], message=message)["signature"]
        verdict = counted("verify", public_key=public, message=message, signature=signature)
        require(verdict.accepted, f"its signature in period {period} is not accepted")
        require(verdict.period == period, f"a signature in period {period} is for {verdict.period}")
        secret_sizes.append(len(state["secret_key"]))
        signature_sizes.append(len(signature))
    return [
        Observation("keygen", "bytes", "secret_key", secret_sizes),
        Observation("sign", "bytes", "signature", signature_sizes, messages.size),
        *_counts(calls, messages.size),
    ]


def _counts(calls: dict[str, list[dict[str, int]]], message_bytes: int) -> Iterator[Observation]:
    for op, counts in calls.items():
        size = message_bytes if op in ("sign", "verify") else None
        for event in dict.fromkeys(event for call in counts for event in call):
            yield Observation(op, "count", event, [call.get(event, 0) for call in counts], size)
