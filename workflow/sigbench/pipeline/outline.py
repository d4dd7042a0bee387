"""What a stage must know of the whole run, so that it need read no study but its own."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from ..builds.building import build_id, environments_for
from ..builds.environments import read_definition
from ..config.settings import Settings, read_settings
from ..files import Json
from .job import Job
from .plan import Plan

# Hands it to the stages, without making it a reason to run them again.
VARIABLE = "SIGBENCH_INVOCATION"


@dataclass(frozen=True)
class Outline:
    # Of the configuration, with the runtime and the studies that were chosen.
    overrides: Json
    # By job: its budget.
    seconds: dict[str, float]
    # By build: a study that needs it.
    builds: dict[str, str]
    # By identifier: the environment's name.
    environments: dict[str, str]

    @classmethod
    def of(cls, plan: Plan, overrides: Json) -> "Outline":
        chosen = {"runtime": plan.settings.runtime, "studies": [one.name for one in plan.studies]}
        needs = {one: job.study.name for job in plan.known_jobs for one in job.implementations}
        names = [name for one in needs for name in environments_for(one)]
        names += [name for job in plan.known_jobs for name in job.tools]
        return cls(
            overrides | chosen,
            {job.name: job.experiment.seconds for job in plan.jobs},
            {build_id(one): study for one, study in needs.items()},
            {read_definition(name).id: name for name in (*names, "r")},
        )

    @classmethod
    def handed_down(cls) -> "Outline":
        return cls(**json.loads(os.environ[VARIABLE]))

    def hand_down(self) -> None:
        os.environ[VARIABLE] = json.dumps(asdict(self))

    def settings(self) -> Settings:
        return read_settings(Path.cwd(), self.overrides, validated=True)

    def plan(self, study: str | None = None) -> Plan:
        """Of one study, or of all that were chosen."""
        settings = self.settings()
        return Plan(settings, only=(study,) if study else settings.studies)

    def seconds_around(self, job: Job) -> tuple[float, float]:
        """The budgets of the other jobs: those that are measured, and those to come."""
        others = {name: seconds for name, seconds in self.seconds.items() if name != job.name}
        done = sum(s for name, s in others.items() if job.record.with_stem(name).exists())
        return done, sum(others.values()) - done
