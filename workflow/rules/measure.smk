from sigbench.pipeline import cluster


rule measure:
    """Measures one experiment on one profile. Timing takes every core, or a whole node."""
    input:
        ancient(rules.check.output[0]),
    output:
        PLAN.folder / "samples/{job}.csv.gz",
        PLAN.folder / "samples/{job}.json",
    wildcard_constraints:
        job=cluster.job_pattern(PLAN, takes_time=True),
    threads: cluster.threads(PLAN, workflow.cores)
    resources:
        **cluster.resources(PLAN),
    shell:
        "{STAGE} measure {wildcards.job:q}"


rule record:
    """Ends an experiment whose checks have done all its work."""
    input:
        ancient(rules.check.output[0]),
    output:
        PLAN.folder / "samples/{job}.csv.gz",
        PLAN.folder / "samples/{job}.json",
    wildcard_constraints:
        job=cluster.job_pattern(PLAN, takes_time=False),
    localrule: True
    shell:
        "{STAGE} measure {wildcards.job:q}"
