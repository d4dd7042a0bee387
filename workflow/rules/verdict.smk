rule verdict:
    """Fails if any case has. It comes last, as Snakemake deletes the outputs of a job that fails."""
    input:
        page=rules.report.output.page,
        checks=PLAN.table("checks"),
    output:
        stamp=WORK / "passed",
    log:
        LOGS / "verdict.log",
    localrule: True
    shell:
        "{STAGE} verdict {output.stamp:q} --log {log:q}"
