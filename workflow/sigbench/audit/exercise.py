"""The calls in which the tools look for memory errors: honest ones, then damaged inputs."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import replace

from ..checks.exchanges import Exchange, Token, exchange_for
from ..checks.keys import KeyPair, derive_seed
from ..units import counted
from .samples import Samples
from .watching import Watch

# The first ones matter most. The others lie around the block sizes of SHA-2 and SHA-3.
MESSAGE_SIZES = (33, 0, 1000, 1, 100_000, 32, 55, 56, 64, 111, 112, 128, 135, 136, 168, 255, 256)
MIN_MESSAGES, MIN_DAMAGED, MAX_DAMAGED = 3, 16, 600
MAX_UPDATES = 5
# Lengths, counts and hints are usually at either end of a signature.
EDGE_BYTES = 48
ACTIVITIES = {
    "keygen": "making a key",
    "sign": "signing",
    "verify": "verifying",
    "encrypt": "encrypting",
    "decrypt": "decrypting",
    "derive": "deriving a secret",
    "update": "updating a key",
}


def damaged(
    data: bytes, generator: random.Random, message_size: int
) -> Iterator[tuple[str, bytes]]:
    """Yield damaged copies without end, each after its description. The coarsest come first."""
    size = len(data)
    cuts = (0, 1, size - 1, size // 2, size - message_size - 1, size - message_size, 2, 3, 8, 41)
    for cut in dict.fromkeys(cut for cut in cuts if 0 <= cut < size):
        yield f"cut to {counted(cut, 'byte')}", data[:cut]
    for extra in (1, size + 4096):
        yield f"with {counted(extra, 'byte')} added", data + generator.randbytes(extra)
    yield "of bytes 0x00", bytes(size)
    yield "of bytes 0xff", b"\xff" * size
    yield "of random bytes", generator.randbytes(size)
    # A signed message may have its message at either end.
    ends = (0, message_size, size - message_size, size)
    for distance in range(EDGE_BYTES):
        for start in dict.fromkeys(
            [end + distance for end in ends[:2]] + [end - 1 - distance for end in ends[2:]]
        ):
            if 0 <= start < size:
                yield f"with byte {start} set to 0xff", _with(data, start, b"\xff")
    while size:
        start = generator.randrange(size)
        length = min(generator.choice((1, 1, 4, 32, size)), size - start)
        part = generator.choice((bytes(length), b"\xff" * length, generator.randbytes(length)))
        yield f"with {counted(length, 'byte')} changed from byte {start}", _with(data, start, part)
        cut = generator.randrange(size)
        if generator.random() < 0.2:
            yield f"cut to {counted(cut, 'byte')}", data[:cut]


def _with(data: bytes, start: int, part: bytes) -> bytes:
    return data[:start] + part + data[start + len(part) :]


class Exercise:
    """Spends on each operation about as many calls as take `seconds` without the tool."""

    def __init__(self, watch: Watch, samples: Samples, seconds: float) -> None:
        self.watch, self.samples, self.seconds = watch, samples, seconds
        self.case = watch.case
        self.generator = random.Random(derive_seed("exercise", watch.pool.settings.seed))
        # What was tried, and the operations without which that shows nothing.
        self.tried: list[str] = []
        self.required: list[str] = []

    def run(self, *, with_keygen: bool, with_damage: bool) -> None:
        keys = list(self.samples.keys)
        if with_keygen:
            self.required.append("keygen")
            for _ in range(self.samples.affordable("keygen", self.seconds / 4, 1, 4)):
                if made := self.watch.perform(
                    "keygen", self.samples.keygen_inputs, ACTIVITIES["keygen"]
                ):
                    keys.append(KeyPair.of(made))
            self.tried.append(counted(self.watch.completed["keygen"], "new key"))
        if not keys:
            return
        exchange = exchange_for(self.case, (self.samples.keys or keys)[-1])
        self.required += [exchange.sends, exchange.receives]
        tokens = self._round_trips(exchange, self.samples.keys or keys)
        self._other_operations(exchange, keys[0])
        if tokens and with_damage:
            self._damage(exchange, tokens[0])

    def _round_trip(self, exchange: Exchange, key: KeyPair, size: int) -> Token | None:
        message, about = self.generator.randbytes(size), f"a message of {counted(size, 'byte')}"
        inputs = exchange.sender_keys(key) | {"message": message}
        sent = self.watch.perform(exchange.sends, inputs, f"{ACTIVITIES[exchange.sends]} {about}")
        if sent is None:
            return None
        token = exchange.token(key, message, sent)
        self._receive(exchange, token, about)
        return token

    def _receive(self, exchange: Exchange, token: Token, about: str) -> None:
        activity = f"{ACTIVITIES[exchange.receives]} {about}"
        self.watch.perform(exchange.receives, exchange.receiver_inputs(token), activity)

    def _round_trips(self, exchange: Exchange, keys: list[KeyPair]) -> list[Token]:
        count = self.samples.affordable(
            exchange.sends, self.seconds, MIN_MESSAGES, len(MESSAGE_SIZES)
        )
        pairs = zip(itertools.cycle(keys), MESSAGE_SIZES[:count])
        tokens = [token for key, size in pairs if (token := self._round_trip(exchange, key, size))]
        self.tried.append(counted(len(tokens), "message size"))
        return tokens

    def _other_operations(self, exchange: Exchange, key: KeyPair) -> None:
        """Perform the operations that the scheme defines itself, and take a key through periods."""
        inputs = {"secret_key": key.secret, "public_key": key.public, "message": bytes(32)}
        for name, operation in self.case.scheme.operations.items():
            if checker := operation.checked_by:
                self.required.append(name)
                if made := self.watch.perform(name, inputs, f"performing {name}"):
                    self.watch.perform(checker, inputs | made.fields, f"performing {checker}")
        for _ in range(MAX_UPDATES if self.case.has_periods else 0):
            updated = self.watch.perform("update", {"secret_key": key.secret}, ACTIVITIES["update"])
            if updated is None:
                break
            key = replace(key, secret=updated["secret_key"])
            self._round_trip(exchange, key, MESSAGE_SIZES[0])

    def _damage(self, exchange: Exchange, token: Token) -> None:
        count = self.samples.affordable(exchange.receives, self.seconds, MIN_DAMAGED, MAX_DAMAGED)
        if exchange.judges:
            held = len(token.message) if self.case.scheme.holds_message else 0
            for how, body in itertools.islice(damaged(token.body, self.generator, held), count):
                self._receive(exchange, replace(token, body=body), f"a {exchange.body} {how}")
            self.tried.append(f"{count} damaged {exchange.body}s")
        if "public_key" in exchange.receiver_inputs(token):
            count = max(MIN_DAMAGED, count // 8)
            for how, key in itertools.islice(damaged(token.key.public, self.generator, 0), count):
                changed = replace(token, key=replace(token.key, public=key))
                self._receive(exchange, changed, f"with a public key {how}")
            self.tried.append(f"{count} damaged public keys")
