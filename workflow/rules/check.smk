rule check:
    """Checks an experiment's cases, and makes the keys and signatures that they are timed on."""
    input:
        lambda wildcards: driver_stamps(PLAN.job(wildcards.job).implementations),
        lambda wildcards: environment_stamps(PLAN.job(wildcards.job).tools),
    output:
        WORK / "checks/{job}.json",
    priority: 1
    localrule: True
    shell:
        "{STAGE} check {wildcards.job:q}"
