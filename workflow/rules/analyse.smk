rule analyse:
    """Computes the run's tables from all its samples."""
    input:
        [path for job in PLAN.jobs for path in (job.samples, job.record)],
        invocation.analysis_sources(PLAN),
    output:
        PLAN.results,
    localrule: True
    params:
        machine=PLAN.settings.machine,
        style=PLAN.settings.values["style"],
    shell:
        "{STAGE} analyse"
