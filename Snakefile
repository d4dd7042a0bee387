# sigbench: config -> environment -> build -> check -> measure -> analyse -> report

from sigbench.pipeline import invocation

PLAN = invocation.begin(config, workflow)
STAGE = invocation.STAGE
WORK = PLAN.folder / "work"


onstart:
    invocation.lift_rate_limit(workflow)


include: "workflow/rules/environment.smk"
include: "workflow/rules/build.smk"
include: "workflow/rules/check.smk"
include: "workflow/rules/measure.smk"
include: "workflow/rules/analyse.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/verdict.smk"


# With the measurements and the results, or Snakemake would not miss one that has been removed.
EVERYTHING = [*rules.verdict.output, *rules.analyse.input, *PLAN.results, PLAN.report]


# A rule's own name cannot hold a hyphen.
rule:
    name:
        "reproduce-all"
    default_target: True
    input:
        EVERYTHING,


# PLAN has already narrowed the run to the studies that were asked for.
for study in PLAN.known_studies:

    rule:
        name:
            study
        input:
            EVERYTHING,
