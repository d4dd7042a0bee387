"""Sizes, peak stack and operation counts: what is observed rather than timed."""

from collections import defaultdict
from collections.abc import Iterator

from ..config.messages import Messages
from ..drivers.driver import Driver
from ..files import Json
from .exchanges import exchange_for
from .input_sets import InputSet
from .inputs import CaseInputs

# A profile is one more call, which slow operations cannot afford.
SLOWEST_PROFILED_NS = 1e9
PROFILE_NS = 20e6
MAX_PROFILES = 8
# What a profile of load_public tells of the case as a whole.
FIXED_SIZES = ("bare_public_key", "code", "signature_bound")


def observation(op: str, metric: str, quantity: str, values: list[int], size: int | None) -> Json:
    return {
        "op": op,
        "metric": metric,
        "quantity": quantity,
        "values": values,
        "message_bytes": size,
    }


def encoded_sizes(
    driver: Driver, material: CaseInputs, sizes: tuple[Messages, ...]
) -> Iterator[Json]:
    keys = material.keys
    yield observation("keygen", "bytes", "public_key", [len(key.public) for key in keys], None)
    yield observation("keygen", "bytes", "secret_key", [len(key.secret) for key in keys], None)
    loaded = driver.perform("load_public", {"public_key": keys[0].public}, profile=True)
    for quantity in (name for name in FIXED_SIZES if loaded.sizes.get(name)):
        yield observation("keygen", "bytes", quantity, [loaded.sizes[quantity]], None)
    held = driver.case.scheme.holds_message
    exchange = exchange_for(driver.case, keys[1])
    for messages in sizes:
        tokens = [t for index in range(len(keys)) for t in material.tokens_for(index, messages)]
        lengths = [len(token.body) - held * len(token.message) for token in tokens]
        yield observation(exchange.sends, "bytes", exchange.body, lengths, messages.size)


def profile(input_set: InputSet, cost_ns: float, size: int | None) -> Iterator[Json]:
    if cost_ns > SLOWEST_PROFILED_NS:
        return
    calls = max(1, min(MAX_PROFILES, int(PROFILE_NS / cost_ns)))
    found: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0] * calls)
    for call in range(calls):
        inputs = input_set.shared | input_set.items[call % len(input_set.items)]
        outcome = input_set.driver.perform(input_set.op, inputs, profile=True)
        for metric, table in (("bytes", outcome.sizes), ("count", outcome.counts)):
            for quantity, value in table.items():
                found[metric, quantity][call] = value
    for (metric, quantity), values in found.items():
        if quantity not in FIXED_SIZES:
            yield observation(input_set.op, metric, quantity, values, size)
