from sigbench.builds.environments import read_definition


def environment_stamps(names):
    return [WORK / f"environments/{read_definition(name).id}.json" for name in names]


rule environment:
    """Installs one environment into the cache."""
    output:
        WORK / "environments/{environment}.json",
    priority: 3
    localrule: True
    shell:
        "{STAGE} environment {wildcards.environment:q} {output:q}"
