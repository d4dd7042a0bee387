"""Named workloads: how often a key signs, and how often its signatures are verified."""

from dataclasses import dataclass
from pathlib import Path

from ..paths import layers
from .documents import read_document


@dataclass(frozen=True)
class Workload:
    title: str
    verifies_per_signature: float
    signatures_per_key: float
    signatures_per_update: float


def read_workloads(project: Path) -> dict[str, Workload]:
    return {
        name: Workload(**entry)
        for path in layers(project, "config/workloads.yaml")
        for name, entry in read_document(path, "workloads").items()
    }
