"""The cases that a comparison of revisions watches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...config.cases import Case, Catalogue
from ...config.messages import Messages, configured_messages
from ...config.settings import PRESETS, Settings
from ...config.studies import read_studies
from ...methods.registry import METHODS, RULEBOOK
from ...paths import ROOT
from ...store.operations import SESSION

USUAL_OPERATIONS = ("sign", "verify", "keygen", "derive", "encrypt", "decrypt", SESSION)


@dataclass(frozen=True)
class Watched:
    study: str
    experiment: str
    case: Case
    operations: tuple[str, ...]
    messages: Messages


def watched_cases(
    settings: Settings, catalogue: Catalogue, written: Sequence[str], operations: Sequence[str]
) -> list[Watched]:
    """List the cases that are named, or else those of the studies, except prototypes in Sage.

    A built-in study gives the cases of the smoke preset, and any other those of the chosen preset.
    """
    messages = configured_messages(settings)
    found: dict[Case, Watched] = {}
    for case in map(catalogue.case, written):
        timed = tuple(operations) or tuple(
            op for op in USUAL_OPERATIONS if op in case.scheme.operations
        )
        for op in timed:
            case.require_timed(op)
        found[case] = Watched("", "", case, timed, messages)
    if written:
        return list(found.values())
    smoke_studies = read_studies(
        replace(settings, preset=PRESETS[0]), catalogue, messages, RULEBOOK
    )
    for name, study in read_studies(settings, catalogue, messages, RULEBOOK).items():
        if name not in (settings.studies or [name]):
            continue
        for experiment in (
            smoke_studies[name] if study.path.is_relative_to(ROOT / "config") else study
        ).experiments:
            for case, listed in experiment.cases.items():
                timed = tuple(
                    op
                    for op in listed
                    if op in (operations or listed) and op in case.scheme.operations
                )
                wanted = (
                    METHODS[experiment.method].is_watched and case.implementation.language != "sage"
                )
                if wanted and timed:
                    known = found.get(case) or Watched(
                        name, experiment.name, case, (), experiment.messages[0]
                    )
                    found[case] = replace(
                        known, operations=tuple(dict.fromkeys(known.operations + timed))
                    )
    return list(found.values())
