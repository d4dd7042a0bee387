"""Jobs for the cases that a command names, outside any study."""

from collections.abc import Mapping
from pathlib import Path

from ..checks.result import CheckRequest
from ..config.cases import Case
from ..config.experiments import Experiment
from ..config.settings import Settings
from ..config.studies import Study
from ..methods.registry import usual_method, usual_profile
from ..pipeline.job import Job


def command_job(
    settings: Settings,
    requests: Mapping[Case, CheckRequest],
    folder: Path,
    *,
    study: str = "",
    experiment: str = "",
    operations: tuple[str, ...] | None = None,
    seconds: float = 0,
    launching: float | None = None,
) -> Job:
    """Make a job of cases that share their usual method, with its files in `folder`.

    It measures the given operations, or else those that each case is checked on.
    """
    first = next(iter(requests.values()))
    method = usual_method(first.case)
    grid = {case: operations or request.operations for case, request in requests.items()}
    title = ", ".join(grid[first.case])
    return Job(
        Study(study, folder, study),
        Experiment(
            experiment, title, method.name, grid, first.messages, seconds, launching=launching
        ),
        method,
        usual_profile(settings, method),
        requests,
        settings,
        folder,
        title,
    )
