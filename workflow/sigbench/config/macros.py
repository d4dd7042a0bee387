"""The numbers that a study names, for a paper's text to quote."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..errors import InputError, unknown
from ..files import Json
from ..store.measures import Measure
from .cases import Case, Catalogue
from .documents import Place
from .experiments import Experiment
from .method_rules import Rulebook


@dataclass(frozen=True)
class Macro:
    name: str
    experiment: str
    case: Case
    measure: Measure
    # If set, the number is the ratio of `case` to this case.
    over: Case | None


def read_macros(
    entries: Json,
    experiments: Mapping[str, Experiment],
    catalogue: Catalogue,
    rulebook: Rulebook,
    place: Place,
) -> Iterator[Macro]:
    for name, entry in entries.items():
        with (place / name).blamed():
            yield _read(name, entry, experiments, catalogue, rulebook)


def _read(
    name: str,
    entry: Json,
    experiments: Mapping[str, Experiment],
    catalogue: Catalogue,
    rulebook: Rulebook,
) -> Macro:
    """Read one macro. If it names no experiment, use the first that has what it asks for."""
    if not (entry.get("op") or entry.get("quantity")):
        raise InputError("give an 'op', or a 'quantity' such as signature")
    errors = []
    for chosen in [entry["experiment"]] if "experiment" in entry else experiments:
        if (experiment := experiments.get(chosen)) is None:
            raise InputError(unknown("experiment", chosen, experiments))
        try:
            case = experiment.member(entry["case"], catalogue)
            over = experiment.member(entry["over"], catalogue) if "over" in entry else None
            _check_operation(entry, experiment, rulebook)
        except InputError as error:
            errors.append(error)
        else:
            return Macro(name, chosen, case, Measure.of(entry), over)
    raise errors[0]


def _check_operation(entry: Json, experiment: Experiment, rulebook: Rulebook) -> None:
    is_plain = rulebook[experiment.method].only_listed_operations and not experiment.delay
    if is_plain and "quantity" not in entry and entry["op"] not in experiment.operations:
        raise InputError(unknown("operation", entry["op"], experiment.operations))
