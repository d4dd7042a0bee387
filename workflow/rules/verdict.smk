rule verdict:
    """Fails if any case has. It comes last, as Snakemake deletes the outputs of a job that fails."""
    input:
        rules.report.output,
        PLAN.table("checks"),
    output:
        WORK / "passed",
    localrule: True
    shell:
        "{STAGE} verdict {output:q}"
