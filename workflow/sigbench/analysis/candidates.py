"""The schemes to choose among, and their ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..errors import InputError
from .workload_costs import metric_cost


@dataclass(frozen=True)
class Candidate:
    """Its costs are in nanoseconds. What is None is not known."""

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
    # Of the least direct of its costs.
    kind: str = "measured"


@dataclass(frozen=True)
class Question:
    verifies: float
    signatures: float
    # Whether `signatures` is per update, and not per key.
    starred: bool = False
    security: int | None = None
    signature_bytes: int | None = None
    post_quantum: bool = False
    forward_secure: bool = False
    insecure: bool = False

    @property
    def metric(self) -> str:
        return "M3*" if self.starred else "M3"

    def admits(self, one: Candidate) -> bool:
        return not (
            (one.marks and not self.insecure)
            or (self.security and (one.security or 0) < self.security)
            or (self.signature_bytes and not 0 < (one.signature_bytes or 0) <= self.signature_bytes)
            or (self.post_quantum and not one.post_quantum)
            or (self.forward_secure and not one.forward_secure)
            or (self.starred and one.forward_secure and one.per_period is None)
        )

    def cost(self, one: Candidate) -> float:
        """In M3*, an ordinary scheme makes a new key for each period."""
        key = one.per_period if self.starred and one.per_period else one.keygen
        signatures = 1 if one.one_time else self.signatures
        return metric_cost(self.metric, key, one.sign, one.verify, self.verifies, signatures)

    def require_known(self, candidates: Sequence[Candidate], source: object) -> None:
        for trait in ("security", "signature_bytes", "post_quantum"):
            if getattr(self, trait) and all(getattr(one, trait) is None for one in candidates):
                raise InputError(f"{source} has no column '{trait}' to filter by")


def ranked(candidates: Iterable[Candidate], question: Question) -> list[tuple[float, Candidate]]:
    costs = [(question.cost(one), one) for one in candidates if question.admits(one)]
    return sorted(costs, key=lambda entry: entry[0])
