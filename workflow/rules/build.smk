from sigbench.builds.building import build_id, environments_for


def driver_stamps(implementations):
    folder = "images" if PLAN.settings.runtime == "docker" else "builds"
    return [WORK / f"{folder}/{build_id(one)}.json" for one in implementations]


rule build:
    """Builds one implementation's driver."""
    input:
        lambda wildcards: environment_stamps(environments_for(PLAN.builds[wildcards.build])),
    output:
        WORK / "builds/{build}.json",
    priority: 2
    localrule: True
    shell:
        "{STAGE} build {wildcards.build:q} {output:q}"


rule image:
    """Puts one driver and its environment into a container image."""
    input:
        rules.build.output,
    output:
        WORK / "images/{build}.json",
    priority: 2
    localrule: True
    shell:
        "{STAGE} image {wildcards.build:q} {output:q}"
