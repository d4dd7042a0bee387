rule report:
    """Draws the figures and writes the page, from the run's tables alone."""
    input:
        tables=rules.analyse.output.tables,
        r=rule_inputs.environment_stamps(PLAN, ["r"]),
        sources=rule_inputs.report_sources(),
    output:
        page=PLAN.report,
    log:
        LOGS / "report.log",
    localrule: True
    params:
        folder=str(PLAN.folder),
        style=PLAN.settings.values["style"],
    shell:
        "{STAGE} report {params.folder:q} --log {log:q}"
