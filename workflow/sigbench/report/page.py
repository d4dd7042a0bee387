"""Puts the report's page together."""

from dataclasses import replace

from ..config.studies import Study
from ..files import Json
from . import blocks
from .assurance import checks_section, failure_sections, provenance_section
from .choices import calculator_sections
from .figures import study_figures
from .findings import cost_sentences, lead_findings
from .method_paragraph import method_paragraph
from .method_tables import demonstration_table, process_table, simulation_table, throughput_table
from .paper_tables import imported_table, submission_tables
from .platforms import platform_sections
from .run import Results, Run
from .tables import claim_table, cost_table, size_table

PAPER_FILES = ("method.tex", "macros.tex", "sample.tex")
SMOKE_WARNING = (
    "The smoke preset shows that everything runs. It takes so few launches that its intervals "
    "are wide: publish from quick or paper."
)


def _claims(run: Run, study: Study) -> list[Json]:
    return [row for row in run.claims if row["study"] == study.name]


def _findings_section(run: Run) -> Json:
    content = [blocks.paragraph(SMOKE_WARNING)] if run.description["preset"] == "smoke" else []
    for study in run.plan.studies:
        if run.of_study(study):
            findings = lead_findings(run.of_study(study), _claims(run, study))
            content.append(blocks.heading(study.title))
            content.append(
                blocks.topics(findings) if findings else blocks.paragraph("Nothing was timed.")
            )
    return blocks.section("Findings", "findings", content)


def _details(results: Results) -> list[Json]:
    if results.job.experiment.method == "simulated":
        return [blocks.table(simulation_table(results))]
    tables = [throughput_table(results) if results.rates else cost_table(results)]
    tables += [process_table(results)] if results.job.experiment.method == "processes" else []
    sentences = blocks.bullets([("", text) for text in cost_sentences(results)])
    return [sentences, *map(blocks.table, tables)]


def _cautions(study: list[Results]) -> list[tuple[str, str]]:
    schemes: dict[str, dict[str, None]] = {}
    for case in (case for results in study for case in results.cases.values()):
        for caution in case.cautions:
            schemes.setdefault(caution, {})[case.scheme.title] = None
    return [(f"{'; '.join(titles)}:", caution) for caution, titles in schemes.items()]


def _study_section(run: Run, study: Study) -> Json:
    content = [blocks.paragraph(text) for text in study.description.split("\n") if text.strip()]
    if cautions := _cautions(run.of_study(study)):
        content.append(blocks.folded("Cautions", [blocks.bullets(cautions)]))
    if claims := _claims(run, study):
        content.append(blocks.table(claim_table(study, claims)))
    content += study_figures(run, study)
    everything = run.of_study(study)
    content += [
        blocks.table(demonstration_table(results))
        for results in everything
        if results.job.experiment.method == "demonstrations"
    ]
    content += [blocks.table(one) for results in everything for one in submission_tables(results)]
    content += [blocks.table(imported_table(results)) for results in everything if results.imported]
    if timed := [r for r in everything if r.shown and r.job.experiment.method != "demonstrations"]:
        content.append(blocks.heading("All numbers"))
        content += [blocks.folded(results.title, _details(results)) for results in timed]
        sizes = size_table(study, timed)
        content += [blocks.table(replace(sizes, folded=True))] * bool(sizes.rows)
    return blocks.section(study.title, f"study-{study.name}", content)


def _paper_section(run: Run) -> Json:
    text = "This paragraph, the named numbers, and a paper that uses the figures and tables:"
    content = [blocks.paragraph(method_paragraph(run)), blocks.files(text, PAPER_FILES)]
    return blocks.section("For a paper", "paper", content)


def build_page(run: Run) -> Json:
    description = run.description
    first = description["measurements"][0]
    machine = run.plan.settings.machine or first["machine"]["cpu"]
    return {
        "title": f"sigbench report: {description['run']}",
        "subtitle": f"Preset {description['preset']} · {machine} · {first['started'][:10]}",
        "sections": [
            *failure_sections(run),
            _findings_section(run),
            *(_study_section(run, study) for study in run.plan.studies if run.of_study(study)),
            *platform_sections({"": run.stored}),
            *calculator_sections(run),
            _paper_section(run),
            checks_section(run),
            provenance_section(run.description),
        ],
    }
