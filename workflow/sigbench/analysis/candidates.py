"""The schemes to choose among, and their ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..store.rows import Origin
from .workload_costs import metric_cost


@dataclass(frozen=True)
class Candidate:
    """A scheme to choose. Its costs are in nanoseconds, and None means unknown."""

    case: str
    label: str
    keygen: float
    sign: float
    verify: float
    # Key generation and all updates, per period.
    per_period: float | None = None
    forward_secure: bool = False
    one_time: bool = False
    post_quantum: bool | None = None
    security: float | None = None
    signature_bytes: float | None = None
    marks: str = ""
    # The marks from its checks, such as "malleable". Unlike `marks`, they do not rule it out.
    findings: str = ""
    # The origin of its costs: `measured` only if all of them were.
    kind: str = Origin.MEASURED


@dataclass(frozen=True)
class Question:
    """A workload, and the conditions that a candidate must meet."""

    # Verifications per signature.
    verifies: float
    signatures: float
    # True if `signatures` counts signatures per update (M3*), False if per key (M3).
    starred: bool = False
    security: int | None = None
    signature_bytes: int | None = None
    post_quantum: bool = False
    forward_secure: bool = False
    insecure: bool = False

    @property
    def metric(self) -> str:
        return "M3*" if self.starred else "M3"

    def admits(self, candidate: Candidate) -> bool:
        return not (
            (candidate.marks and not self.insecure)
            or (self.security and (candidate.security or 0) < self.security)
            or (
                self.signature_bytes
                and not 0 < (candidate.signature_bytes or 0) <= self.signature_bytes
            )
            or (self.post_quantum and not candidate.post_quantum)
            or (self.forward_secure and not candidate.forward_secure)
            or (self.starred and candidate.forward_secure and candidate.per_period is None)
        )

    def cost(self, candidate: Candidate) -> float:
        """Compute M3 or M3*. In M3*, an ordinary scheme makes a new key for each period."""
        key = candidate.per_period if self.starred and candidate.per_period else candidate.keygen
        signatures = 1 if candidate.one_time else self.signatures
        return metric_cost(
            self.metric, key, candidate.sign, candidate.verify, self.verifies, signatures
        )

    def require_known(self, candidates: Sequence[Candidate], source: object) -> None:
        """Refuse to filter by a property that no candidate states."""
        for trait in ("security", "signature_bytes", "post_quantum"):
            if getattr(self, trait) and all(
                getattr(candidate, trait) is None for candidate in candidates
            ):
                raise InputError(f"{source} has no column '{trait}' to filter by")


def ranked(candidates: Iterable[Candidate], question: Question) -> list[tuple[float, Candidate]]:
    costs = [
        (question.cost(candidate), candidate)
        for candidate in candidates
        if question.admits(candidate)
    ]
    return sorted(costs, key=lambda entry: entry[0])
