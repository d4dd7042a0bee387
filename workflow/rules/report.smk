rule report:
    """Draws the figures and writes the page."""
    input:
        rules.analyse.output,
        environment_stamps(["r"]),
        invocation.report_sources(PLAN),
    output:
        PLAN.report,
    localrule: True
    params:
        folder=str(PLAN.folder),
    shell:
        "{STAGE} report {params.folder:q}"
