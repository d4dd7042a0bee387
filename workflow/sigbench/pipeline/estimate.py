"""Estimates how long a run will take."""

from ..builds.building import environments_for
from ..builds.environments import is_installed
from ..units import clock_time, counted
from .job import Job
from .plan import Plan

# The time that a run takes beyond its budgets, as seen on 2 cores: starting and checking for each
# job and key, and analysing and drawing for each study.
SECONDS_PER_JOB, SECONDS_PER_KEY, SECONDS_PER_STUDY = 3, 0.18, 10


def job_seconds(job: Job) -> float:
    keys = job.settings.sampling.keys * len(job.experiment.cases)
    return job.experiment.seconds + SECONDS_PER_JOB + SECONDS_PER_KEY * keys


def estimate(plan: Plan) -> str | None:
    """Say what remains to be measured and installed, if anything, and how long it will take."""
    if not (pending := [job for job in plan.jobs if not job.measured]):
        return None
    seconds = sum(map(job_seconds, pending)) + SECONDS_PER_STUDY * len(plan.studies)
    time = "as long as its trials take" if plan.settings.trials else f"about {clock_time(seconds)}"
    needed = [
        name
        for job in pending
        for implementation in job.implementations
        for name in environments_for(implementation)
    ]
    needed += [*(name for job in pending for name in job.tools), "r"]
    absent = dict.fromkeys(name.split("\n")[0] for name in needed if not is_installed(name))
    installing = f", after installing {', '.join(absent)} (once)" if absent else ""
    return f"{counted(len(pending), 'experiment')} to measure: {time}{installing}"
