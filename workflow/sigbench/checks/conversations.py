"""Runs the sessions of a two-party protocol.

The parties take steps in turn, until one has nothing more to send.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from ..drivers.driver import Driver, Outcome
from ..errors import CaseFailure, require
from ..store.operations import PARTIES, SESSIONS
from .exchanges import flipped

MAX_STEPS = 16


@dataclass(frozen=True)
class Turn:
    """The state of a session before a step: whose turn it is, and what that party received."""

    session: str
    party: str = PARTIES[0]
    received: bytes | None = None
    states: Mapping[str, bytes] = field(default_factory=dict)
    results: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Transcript:
    """The steps of one session, each with the driver's reply, and the state that it ended in."""

    steps: list[tuple[Turn, Outcome]]
    # None if a party has rejected what it received.
    end: Turn | None


@dataclass(frozen=True)
class Conversation:
    """Two parties, each with a driver and a key, that can hold sessions with each other."""

    # Both mappings are keyed by party.
    drivers: Mapping[str, Driver]
    keys: Mapping[str, bytes]
    message: bytes

    @property
    def result(self) -> str:
        """What a session must produce: a delivered message, or a fresh or a fixed shared key."""
        return self.drivers[PARTIES[0]].case.scheme.result

    def inputs(self, turn: Turn) -> dict[str, bytes]:
        inputs = {"secret_key": self.keys[turn.party], "session": turn.session.encode()}
        inputs |= {"message": self.message} if turn.party == PARTIES[0] else {}
        inputs |= {"state": turn.states[turn.party]} if turn.party in turn.states else {}
        return inputs | ({} if turn.received is None else {"received": turn.received})

    def run(self, turn: Turn) -> Transcript:
        """Take steps from this turn on, until a party rejects a message or sends nothing more."""
        steps = []
        for _ in range(MAX_STEPS):
            outcome = self.drivers[turn.party].perform("step", self.inputs(turn), profile=True)
            steps.append((turn, outcome))
            if not outcome.accepted:
                return Transcript(steps, None)
            result = {turn.party: outcome["result"]} if "result" in outcome.fields else {}
            turn = Turn(
                turn.session,
                PARTIES[turn.party == PARTIES[0]],
                outcome.fields.get("sent"),
                {**turn.states, turn.party: outcome["state"]},
                {**turn.results, **result},
            )
            if turn.received is None:
                return Transcript(steps, turn)
        raise CaseFailure(f"a session takes more than {MAX_STEPS} steps")

    def agreed(self, transcript: Transcript) -> bool:
        """True if the second party ended with the message, or with the same key as the first."""
        results = transcript.end.results if transcript.end else {}
        wanted = self.message if self.result == "message" else results.get(PARTIES[0]) or None
        return wanted is not None and results.get(PARTIES[1]) == wanted

    def sessions(self, names: tuple[str, ...] = SESSIONS) -> list[Transcript]:
        """Run the named sessions in order, each from the states that the previous one left."""
        transcripts: list[Transcript] = []
        for name in names:
            end = transcripts[-1].end if transcripts else None
            transcripts.append(self.run(Turn(name, states=end.states if end else {})))
            require(self.agreed(transcripts[-1]), f"the parties do not agree in the {name} session")
        return transcripts

    def check_freshness(self, transcripts: list[Transcript]) -> str:
        """Require a new key or ciphertext in each session, or the same key if it is a fixed one."""
        if self.result == "message":
            seen = [transcript.steps[-1][0].received or b"" for transcript in transcripts]
            in_clear = len(self.message) >= 16 and any(self.message in sent for sent in seen)
            require(not in_clear, "the ciphertext holds the message in the clear")
        else:
            seen = [t.end.results[PARTIES[0]] for t in transcripts if t.end]
        fixed = self.result == "fixed-key"
        what = "ciphertext" if self.result == "message" else "key"
        require(
            len(set(seen)) == (1 if fixed else len(seen)),
            f"its {what} {'changes' if fixed else 'repeats'} from session to session",
        )
        return f"{'the same' if fixed else 'a new'} {what} in each session"

    def check_tampering(self, transcript: Transcript) -> str:
        """Change each message of a session, and require that the parties then do not agree.

        Without key confirmation a party may notice nothing, but it must end with another key.
        """
        outcomes = []
        for turn, _ in transcript.steps:
            for change, changed in _changes(turn.received or b""):
                found = self.run(replace(turn, received=changed))
                require(
                    found.end is None or (self.result != "message" and not self.agreed(found)),
                    f"the {turn.party} accepts a message {change}",
                )
                outcomes.append(found.end is None)
        others = outcomes.count(False)
        detail = f"{sum(outcomes)} changes rejected"
        return f"{detail}, {others} led to other keys" if others else detail


def _changes(sent: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield damaged copies of a message, each with a description."""
    if sent:
        yield "with its first byte changed", flipped(sent, 0)
        yield "with its middle byte changed", flipped(sent, len(sent) // 2)
        yield "with its last byte changed", flipped(sent, -1)
        yield "cut in half", sent[: len(sent) // 2 + 1]
