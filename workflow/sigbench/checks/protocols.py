"""The checks of a two-party protocol. Each raises CaseFailure, or returns what it tried."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..config.cases import Case
from ..config.messages import Messages
from ..drivers.driver import Driver
from ..drivers.pool import DriverPool
from ..errors import CaseFailure, require
from ..store.measurement import Observation
from ..store.operations import PARTIES, SESSION, SESSIONS
from .conversations import Conversation, Transcript, Turn
from .inputs import Step
from .keys import derive_seed
from .peers import NO_PEER
from .result import Skipped

# One pair of nodes is made for this many of the preset's keys. A pair takes seconds to simulate,
# and only the cost of checking a certificate varies between pairs.
KEYS_PER_PAIR = 4


class ProtocolChecks:
    def __init__(
        self,
        pool: DriverPool,
        driver: Driver,
        maker: Case,
        peers: Sequence[Case],
        messages: Messages,
    ) -> None:
        self.pool, self.driver, self.maker = pool, driver, maker
        self.peers, self.messages = peers, messages
        self.conversations: list[Conversation] = []
        self.transcripts: list[Transcript] = []

    def _seed(self, *parts: object) -> bytes:
        return derive_seed(self.pool.settings.seed, *parts)

    def provision(self) -> str:
        """Make the pairs of nodes, and one more pair whose authority the others do not know."""
        with self.pool.driver(self.maker, self._seed("provision")) as maker:
            for number in range(1 + max(1, self.pool.settings.sampling.keys // KEYS_PER_PAIR)):
                made = maker.perform("provision", {})
                keys = {party: made[party] for party in PARTIES}
                drivers = dict.fromkeys(PARTIES, self.driver)
                self.conversations.append(Conversation(drivers, keys, self.messages[number]))
        keys_made = [key for pair in self.conversations for key in pair.keys.values()]
        require(len(set(keys_made)) == len(keys_made), "provision made the same key twice")
        return f"{len(keys_made)} nodes, all different"

    def agreement(self) -> str:
        self.driver.open(self._seed("sessions"))
        self.transcripts = [t for pair in self.conversations[:-1] for t in pair.sessions()]
        return f"both parties agree in {len(self.transcripts)} sessions"

    def freshness(self) -> str:
        return self.conversations[0].check_freshness(self.transcripts[: len(SESSIONS)])

    def tampering(self) -> str:
        return self.conversations[0].check_tampering(self.transcripts[0])

    def other_authority(self) -> str:
        """Require that a node does not agree with one whose key another authority issued."""
        own, other = self.conversations[0], self.conversations[-1]
        mixed = replace(own, keys={**own.keys, PARTIES[1]: other.keys[PARTIES[1]]})
        require(
            not mixed.agreed(mixed.run(Turn(SESSIONS[0]))),
            "it agrees with a node of another authority",
        )
        return "no agreement with a node of another authority"

    def repeatable(self) -> str:
        """Run a later session twice from the same seed, and require the same counts and sizes."""
        turn, runs = self.transcripts[len(SESSIONS) - 1].steps[0][0], []
        for _ in range(2):
            self.driver.open(self._seed("again"))
            steps = steps_of(self.conversations[0].run(turn))
            runs.append([(step.counts, step.sizes) for step in steps])
        require(runs[0] == runs[1], "the same seed gives other counts")
        return "the same seed gives the same counts"

    def with_peer(self) -> str | Skipped:
        """Hold sessions in which the first peer plays each party in turn."""
        if not self.peers:
            return Skipped(NO_PEER)
        with self.pool.driver(self.peers[0], self._seed("peer")) as peer:
            for drivers in ((self.driver, peer), (peer, self.driver)):
                mixed = replace(
                    self.conversations[0], drivers=dict(zip(PARTIES, drivers, strict=True))
                )
                try:
                    mixed.sessions((SESSIONS[0], SESSIONS[-1]))
                except CaseFailure as failure:
                    raise CaseFailure(f"disagrees with {peer.case}: {failure.cause}") from None
        return f"agrees both ways with {peer.case}"

    def key_sizes(self) -> Iterator[Observation]:
        for party in PARTIES:
            sizes = [len(conversation.keys[party]) for conversation in self.conversations]
            yield Observation(SESSION, "bytes", "secret_key", sizes, party=party)


def steps_of(transcript: Transcript) -> list[Step]:
    """Reduce a session's transcript to what its cost is computed from."""
    return [
        Step(
            turn.session,
            turn.party,
            len(outcome.fields.get("sent", b"")),
            outcome.counts,
            outcome.sizes,
        )
        for turn, outcome in transcript.steps
    ]
