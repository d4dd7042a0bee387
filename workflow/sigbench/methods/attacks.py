"""Runs an attack that sees more and more signatures of a victim, which judges its forgeries."""

import itertools
from collections.abc import Iterable, Iterator

from ..checks.keys import KeyPair
from ..config.expressions import evaluate
from ..config.messages import Messages
from ..config.schemes import FORGE
from ..drivers.driver import Driver
from ..errors import CaseFailure, require
from ..store.measurement import Observation
from ..store.operations import DEMONSTRATE

# The number of messages for which the attacker must try to forge a signature.
TARGETS = 20
MAX_SEEN = 65536


def join_blocks(values: Iterable[bytes]) -> bytes:
    """Join values into one field of the driver protocol, each after its length in four bytes."""
    return b"".join(len(value).to_bytes(4) + value for value in values)


def _split_blocks(data: bytes) -> Iterator[bytes]:
    while data:
        end = 4 + int.from_bytes(data[:4])
        yield data[4:end]
        data = data[end:]


def attack(
    attacker: Driver, victim: Driver, key: KeyPair, seed: int
) -> tuple[list[Observation], str]:
    """Run the attack with each number of signatures that the scheme's `seen` lists.

    Return the observations and a description of the outcome. With the most signatures, at least one
    forgery must be accepted.
    """
    amounts = evaluate(attacker.case.scheme.seen, attacker.case.names)
    if not (
        isinstance(amounts, list) and amounts and all(n in range(MAX_SEEN + 1) for n in amounts)
    ):
        raise CaseFailure(f"'seen' must give a list of whole numbers up to {MAX_SEEN}")
    source = Messages(32, seed)
    targets, messages = (
        [source[i] for i in range(TARGETS)],
        [source[TARGETS + i] for i in range(max(amounts))],
    )
    if messages:
        items = [{"message": message} for message in messages]
        victim.time(victim.load("sign", {"secret_key": key.secret}, items), list(range(len(items))))
    signatures = [victim.fetch("sign", index)["signature"] for index in range(len(messages))]

    def accepts(message: bytes, signature: bytes) -> bool:
        inputs = {"public_key": key.public, "message": message, "signature": signature}
        return victim.perform("verify", inputs).accepted

    found = []
    for seen in sorted(set(amounts)):
        shown = {"messages": messages[:seen], "signatures": signatures[:seen], "targets": targets}
        inputs = {name: join_blocks(values) for name, values in shown.items()}
        outcome = attacker.perform(FORGE, inputs | {"public_key": key.public}, profile=True)
        tries = itertools.chain(_split_blocks(outcome["signatures"]), itertools.repeat(b""))
        verdicts = [
            (accepts(m, forgery), forgery) for m, forgery in zip(targets, tries, strict=False)
        ]
        values = {"accepted": [int(valid) for valid, _ in verdicts]} | {
            name: [n] for name, n in outcome.counts.items()
        }
        found += [
            Observation(DEMONSTRATE, "count", name, v, signatures_seen=seen)
            for name, v in values.items()
        ]
    forged = [forgery for valid, forgery in verdicts if valid]
    require(bool(forged), f"{victim.case} accepts none of its {TARGETS} forgeries")
    require(not accepts(b"another", forged[0]), f"{victim.case} accepts a changed message too")
    judge = f"{victim.case.label} in {victim.case.implementation.title}"
    return found, f"after {seen:,} signatures, {judge} accepts {len(forged)} of {TARGETS} forgeries"
