"""What a run is about to take."""

from ..builds.building import environments_for
from ..builds.environments import is_installed
from ..units import clock_time, counted
from .job import Job
from .plan import Plan

# Beside its budget, as seen on 2 cores: checks and starting, then analysing and drawing.
SECONDS_A_JOB, SECONDS_A_KEY, SECONDS_A_STUDY = 3, 0.18, 10


def job_seconds(job: Job) -> float:
    keys = job.settings.sampling.keys * len(job.experiment.cases)
    return job.experiment.seconds + SECONDS_A_JOB + SECONDS_A_KEY * keys


def estimate(plan: Plan) -> str | None:
    if not (pending := [job for job in plan.jobs if not job.measured]):
        return None
    seconds = sum(map(job_seconds, pending)) + SECONDS_A_STUDY * len(plan.studies)
    time = "as long as its trials take" if plan.settings.trials else f"about {clock_time(seconds)}"
    needed = [
        name for job in pending for one in job.implementations for name in environments_for(one)
    ]
    needed += [*(name for job in pending for name in job.tools), "r"]
    absent = dict.fromkeys(name.split("\n")[0] for name in needed if not is_installed(name))
    installing = f", after installing {', '.join(absent)} (once)" * bool(absent)
    return f"{counted(len(pending), 'experiment')} to measure: {time}{installing}"
