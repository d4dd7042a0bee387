"""The check that a signature fits no other message, whatever its length and wherever it differs."""

import itertools
import random
from collections.abc import Iterable, Iterator, Sequence

from ..config.messages import Messages
from ..drivers.driver import Driver
from ..errors import CaseFailure, require
from .batches import verdicts
from .changes import flip, flip_places
from .exchanges import Exchange, Token
from .trials import Effort, in_batches

# Each change of a longer message costs much more than a verification of a short one.
LONGEST_SHORT_MESSAGE = 1 << 14
FLIPS = Effort(wanted=32, min_seconds=0.01, max_seconds=0.05)
LENGTHS = Effort(wanted=0, min_seconds=0.01, max_seconds=0.01)
# The blocks of SHA-256, SHA-512, SHAKE256 and SHAKE128, the longest messages that SHA-2 pads
# within a block, and the first length that a byte cannot count. Their neighbours come next.
BLOCK_LENGTHS = (64, 128, 136, 168, 55, 111, 256)
MAX_LENGTH = 300


def message_lengths() -> Iterator[int]:
    """Yield each length up to MAX_LENGTH, those at the ends of hash blocks first."""
    neighbours = (length + step for step in (0, -1, 1) for length in BLOCK_LENGTHS)
    return iter(dict.fromkeys((*neighbours, *range(1, MAX_LENGTH + 1))))


def obvious_changes(message: bytes) -> dict[str, bytes]:
    """Change a message at its end and at its start. Each change is keyed by its description."""
    changes = {"with a zero byte appended": message + b"\0"}
    if message:
        for change in (flip(message, len(message) - 1, 0), flip(message, 0, 0)):
            changes[change.name] = change.signature
        changes["without its last byte"] = message[:-1]
    return changes


class ChangedMessages:
    """Shows one driver signatures beside messages that they were not made for."""

    def __init__(self, driver: Driver, exchange: Exchange, generator: random.Random) -> None:
        self.driver, self.exchange, self.random = driver, exchange, generator
        self.rejected = 0

    def require_rejected(self, changes: Iterable[tuple[Token, str, bytes]]) -> None:
        """Each change is a valid token, a description, and what to send in place of its message."""
        listed = list(changes)
        tokens = [self.exchange.with_message(token, message) for token, _, message in listed]
        accepted = verdicts(self.driver, self.exchange, tokens)
        for token, name, _ in itertools.compress(listed, accepted):
            raise CaseFailure(
                f"a changed message is accepted: one of {len(token.message):,} bytes, {name}"
            )
        self.rejected += len(tokens)

    def at_both_ends(self, tokens: Sequence[Token]) -> None:
        """Change each message at its ends, and at one random place."""
        for token in tokens:
            changes = obvious_changes(token.beside)
            if len(token.beside) > LONGEST_SHORT_MESSAGE:
                # Only the two flips.
                changes = dict(list(changes.items())[1:3])
            if token.beside:
                place = self.random.randrange(len(token.beside)), self.random.randrange(8)
                change = flip(token.beside, *place)
                changes[change.name] = change.signature
            self.require_rejected((token, name, message) for name, message in changes.items())

    def everywhere(self, tokens: Sequence[Token], effort: Effort) -> None:
        """Flip bits all over the messages, which take turns."""
        flips = [self._flips(t) for t in tokens if 0 < len(t.beside) <= LONGEST_SHORT_MESSAGE]
        in_turn = filter(None, itertools.chain.from_iterable(itertools.zip_longest(*flips)))
        for batch in in_batches(in_turn, effort):
            self.require_rejected(batch)

    def _flips(self, token: Token) -> Iterator[tuple[Token, str, bytes]]:
        for place in flip_places(len(token.beside), self.random):
            change = flip(token.beside, *place)
            yield token, change.name, change.signature

    def of_many_lengths(self, token: Token, seed: int, effort: Effort) -> int:
        """Sign messages of many lengths with the token's key, and change the last byte of each.

        Mistakes in hashing show only at some lengths. Return how many were tried.
        """
        tried = 0
        for batch in in_batches(message_lengths(), effort):
            messages = [Messages(length, seed)[0] for length in batch]
            tokens = [self.exchange.send(self.driver, token.key, m)[0] for m in messages]
            for length, valid in zip(
                batch, verdicts(self.driver, self.exchange, tokens), strict=True
            ):
                require(valid, f"its own signature of a message of {length} bytes is not accepted")
            ends = [(t, flip(t.beside, len(t.beside) - 1, 0)) for t in tokens if t.beside]
            self.require_rejected((t, change.name, change.signature) for t, change in ends)
            tried += len(batch)
        return tried
