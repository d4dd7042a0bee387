"""Figures, tables and macros in a real paper, with names that could break it; and its bundle."""

import hashlib
import io
import re
import shutil
import subprocess
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from library import commit
from sigbench.config.imported import read_imported
from sigbench.errors import InputError
from sigbench.report.latex import escaped
from sigbench.report.writing import write_report
from sigbench.store.styles import STYLES, read_style
from sigbench.tables import as_csv, unguarded
from sigbench.units import duration, with_margin
from support import DATA, command, edit, rows_of, sigbench, write

NAME = "=a_b 5% R&D <é> \"q\" 'x' $(y)"
QUOTED = NAME.replace("'", "''")
STUDY = f"""
    title: '{QUOTED}'
    experiments:
      main:
        title: '{QUOTED}'
        operations: [sign, verify]
        seconds: 1
        imported: others.csv
        cases: [ed25519, ml-dsa, mine, broken]
    claims:
      slower_one:
        {{text: '{QUOTED}', source: '#1', published: 10, at_least: 1.2, experiment: main,
         numerator: [{{case: ml-dsa, op: verify}}], denominator: [{{case: mine, op: sign}}]}}
    figures:
      times: {{kind: costs, title: '{QUOTED}'}}
      own: {{kind: custom, title: Own, script: own.R, wide: true, height_mm: 40}}
      overview: {{kind: overview, title: Overview}}
    macros:
      Signing: {{case: mine, op: sign}}
      Size: {{case: ml-dsa, quantity: signature}}
      Ratio: {{case: mine, op: sign, over: ed25519}}
      Absent: {{case: broken, op: sign}}
"""
HEADER = "name,what,value,unit,source\n"
needs_latex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdffonts")),
    reason="it needs Debian's texlive-science, texlive-publishers and poppler-utils",
)


def measure(project, *settings):
    return sigbench(
        "run", "--config", "preset=smoke", "runtime=native", *settings, cwd=project, runtime=None
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper") / "ma thèse"
    tree = shutil.copytree(DATA / "trees/levels/ref", folder.with_name("library"))
    edit(
        tree / "toy.c",
        '#include "toy.h"',
        '/* Author: Test Author, of Some Lab */\n#include "toy.h"',
    )
    command("init", folder, "--from", tree, "--name", "mine", "--title", NAME, cwd=folder.parent)
    edit(folder / "impls/mine/impl.yaml", " {set}", "")
    write(folder / "config/studies/mine.yaml", STUDY)
    write(
        folder / "others.csv",
        HEADER + "+Rival_1,sign,1.5,ms,Table 3\n+Rival_1,signature,7.8,kB,Table 3\n",
    )
    write(folder / "own.R", "draw <- function(rows) ggplot(rows, aes(value, label)) + geom_point()")
    write(
        folder / "impls/broken/impl.yaml",
        "{name: b, language: c, nist: {}, schemes: {broken: {title: B}}}",
    )
    write(folder / "impls/broken/api.h", "not C")
    subprocess.run(["git", "init", "-q", folder], check=True)
    subprocess.run(["git", "-C", folder, "config", "user.name", "Test Author"], check=True)
    commit(folder, "Start")
    done = measure(folder)
    assert done.stdout.endswith(
        "1 case failed. The report is at results/smoke/report/index.html\n"
    ), done.stderr
    assert "impls/broken/api.h:1:" in done.stderr
    return folder


def tool(*arguments, cwd):
    done = subprocess.run(
        arguments, cwd=cwd, capture_output=True, text=True, errors="replace", input=""
    )
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout


def report_in_style(project, style, folder):
    """Draw the stored run. One style goes through Snakemake, which must not measure again."""
    if style != "iacr":
        return write_report(project / "results/smoke", folder, STYLES[style]).parent
    assert "Measuring" not in measure(project, f"style={style}").stderr
    return project / "results/smoke/report"


@pytest.mark.slow
@needs_latex
@pytest.mark.parametrize("style", ["ieee", "acm", "lncs", "iacr"])
def test_the_sample_paper_compiles_with_figures_as_wide_as_its_columns(project, tmp_path, style):
    report = report_in_style(project, style, tmp_path)
    edit(
        report / "sample.tex",
        r"\section{Method}",
        r"\typeout{WIDTHS \the\columnwidth \the\textwidth}",
    )
    log = tool("pdflatex", "-halt-on-error", "sample", cwd=report)
    for name, tex_points in zip(
        ("times", "own"), re.search(r"WIDTHS (.*)pt(.*)pt", log).groups(), strict=True
    ):
        width = re.search(
            r"Page size: +([\d.]+)", tool("pdfinfo", f"figures/mine-{name}.pdf", cwd=report)
        )[1]
        assert 0 <= float(tex_points) * 72 / 72.27 - float(width) < 1
    fonts = tool("pdffonts", "figures/mine-times.pdf", cwd=report).splitlines()[2:]
    assert {line.split()[-5] for line in fonts} == {"yes"}
    sizes = re.findall(r"font-size: ([\d.]+)px", (report / "figures/mine-times.svg").read_text())
    assert set(map(float, sizes)) == {STYLES[style].points, STYLES[style].points - 1}
    text = " ".join(tool("pdftotext", "sample.pdf", "-", cwd=report).split())
    for wanted in (
        "5% R&D <é>",
        "$(y)",
        "Size is 2420 B",
        "Absent is ??",
        "holds, at",
        "We measured with",
    ):
        assert wanted in text


@pytest.mark.slow
def test_names_stay_text_and_imports_stay_labelled(project):
    run = project / "results/smoke"
    page = (run / "report/index.html").read_text()
    assert "R&amp;D &lt;é&gt;" in page
    assert "<é>" not in page
    cases = [row["Case"] for row in rows_of(run / "report/tables/mine-overview-1.csv")]
    assert cases == ["Ed25519", "ML-DSA-44", f"'{NAME} [reuses nonces]", "'+Rival_1 (imported)"]
    assert "+Rival_1 (imported)" in (run / "report/figures/mine-times.svg").read_text()
    assert "+Rival_1 was not measured here: from Table 3." in page
    imported = [row["median"] for row in rows_of(run / "summary.csv") if row["kind"] == "imported"]
    assert imported == ["1500000", "7800"]
    assert "Rival" not in (run / "comparisons.csv").read_text() + (run / "rankings.csv").read_text()


@pytest.mark.slow
def test_a_macros_ratio_is_the_paired_one(project):
    run = project / "results/smoke"
    number = next(row for row in rows_of(run / "numbers.csv") if row["name"] == "Ratio")
    row = next(
        r
        for r in rows_of(run / "comparisons.csv")
        if (r["case"], r["op"]) == (number["case"], "sign")
    )
    assert [number[k] for k in ("value", "low", "high")] == [
        row[f"ratio{k}"] for k in ("", "_low", "_high")
    ]


@pytest.fixture(scope="module")
def bundle(project):
    done = command("bundle", "smoke", "--anonymous", "--hide", "Some Lab", cwd=project)
    assert "may still name someone: sources/mine/toy.c" in done.stderr
    return project / "artifact.tar.gz"


def contents_of(bundle):
    with tarfile.open(bundle) as archive:
        return {
            member.name.removeprefix("artifact/"): archive.extractfile(member).read()
            for member in archive
        }


@pytest.mark.slow
def test_an_anonymous_bundle_has_everything_and_names_nobody(project, bundle):
    files = contents_of(bundle)
    head = tool("git", "rev-parse", "HEAD", cwd=project)[:12]
    for secret in ("Test Author", "Some Lab", head, str(project.parent), "/.cache/"):
        assert [name for name, content in files.items() if secret.encode() in content] == []
    assert b"Author: anonymous, of anonymous" in files["study/sources/mine/toy.c"]
    assert b"Test Author" in (project.parent / "library/toy.c").read_bytes()
    assert b"snakemake==" in files["requirements.txt"]
    assert re.search(
        rb"holds +\| `sigbench reproduce . --studies mine` +\| +1 \|", files["README.md"]
    )
    listed = {line[66:]: line[:64] for line in files.pop("SHA256SUMS").decode().splitlines()}
    assert listed == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


@pytest.mark.slow
def test_a_bundle_is_redrawn_and_measured_again_elsewhere(bundle, tmp_path):
    assert "tables are identical" in command("reproduce", bundle, "--redraw", cwd=tmp_path).stdout
    done = sigbench("reproduce", bundle, "--format=csv", cwd=tmp_path)
    rows = rows_of(done.stdout)
    # The case that does not compile fails again.
    assert (done.returncode, [row["what"] for row in rows]) == (1, ["ratio"] * 4 + ["claim"])
    assert all(row["reproduced"] and row["reproduced"] != row["bundled"] for row in rows)
    assert "contradicts" not in {row["agreement"] for row in rows}


def repacked(files, path, *, with_checksums):
    if with_checksums:
        del files["SHA256SUMS"]
        files["SHA256SUMS"] = "".join(
            f"{hashlib.sha256(v).hexdigest()}  {k}\n" for k, v in files.items()
        ).encode()
    with tarfile.open(path, "w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"artifact/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "content", "with_checksums", "status", "said"),
    [
        ("study/own.R", b"", False, 2, "own.R does not match SHA256SUMS"),
        ("../outside", b"", True, 2, "which no bundle has"),
        ("bundle.json", b'{"format": 99}', True, 2, "has format 99"),
        ("study/results/smoke/rankings.csv", b"forged", True, 1, "These differ: rankings.csv."),
    ],
)
def test_a_changed_bundle_is_noticed(bundle, tmp_path, name, content, with_checksums, status, said):
    changed = repacked(
        contents_of(bundle) | {name: content},
        tmp_path / "changed.tar",
        with_checksums=with_checksums,
    )
    done = sigbench("reproduce", changed, "--redraw", cwd=tmp_path)
    assert (done.returncode, said in done.stdout + done.stderr) == (status, True), done.stderr
    assert not (tmp_path / "outside").exists()


@pytest.mark.slow
def test_a_stale_run_is_not_bundled_and_a_fault_in_own_r_is_named(project, tmp_path):
    copy = shutil.copytree(project.parent, tmp_path / "copy") / project.name
    write(copy / "own.R", "draw <- function(rows) ggplot(rows, aes(nothing, label)) + geom_point()")
    assert re.search(r"own.R: .*'nothing' not found", measure(copy).stderr, re.DOTALL)
    edit(copy.parent / "library/round.c", "29", "28")
    assert (
        "have changed since"
        in sigbench("bundle", "smoke", "--force", cwd=copy, runtime=None).stderr
    )


@pytest.mark.parametrize(
    ("value", "margin", "written"),
    [
        (20.437, 0.26, "20.4 ± 0.3"),
        (20.437, 0.121, "20.44 ± 0.13"),
        (5432, 210, "5,400 ± 300"),
        (1.23456, 1e-6, "1.235 ± 0.001"),
    ],
)
def test_a_value_ends_where_its_margin_does(value, margin, written):
    assert with_margin(value, margin) == written


def test_a_time_has_no_digit_that_its_interval_does_not_support():
    assert [duration(123_456, margin) for margin in (0, 500, 30_000)] == [
        "123 µs",
        "123 µs",
        "120 µs",
    ]


@pytest.mark.slow
@needs_latex
def test_any_character_compiles(tmp_path):
    codes = [*range(0x500), *range(0x2000, 0x2300), 0x4E2D, 0x1F600]
    body = "\n\n".join(escaped(f"a{chr(code)}b") for code in codes)
    write(
        tmp_path / "a.tex",
        rf"\documentclass{{article}}\usepackage[T1]{{fontenc}}\usepackage{{lmodern}}\begin{{document}}{body}\end{{document}}",
    )
    assert "Output written" in tool("pdflatex", "-halt-on-error", "a", cwd=tmp_path)


@given(st.text("=+-@'a1.", min_size=1))
def test_no_text_in_a_csv_is_a_formula_and_all_reads_back(text):
    (row,) = rows_of(as_csv([{"a": text}], ["a"]))
    assert row["a"][0] not in "=+-@" or re.fullmatch(r"[+-][1.]+", text)
    assert unguarded(row["a"]) == text


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("A,sign,1,B,T", "the unit of sign must be ns"),
        ("A,sing,1,ms,T", "did you mean 'sign'"),
        ("A,sign,1,ms,", "its source is empty"),
        ("A,sign,-1,ms,T", "above 0"),
        ("A,sign,1,5,ms,T", "6 cells"),
        ("A,sign,1,ms,T\nA,sign,2,us,T", ":3: an earlier row"),
    ],
)
def test_a_wrong_imported_row_is_refused(tmp_path, row, cause):
    with pytest.raises(InputError, match=cause):
        read_imported(write(tmp_path / "a.csv", HEADER + row), ["sign"])


def test_an_imported_table_as_a_german_spreadsheet_saves_it(tmp_path):
    text = "sep=;\r\nOur rivals\r\nName;What;Value;Unit;Source\r\nA;Sign;1,5;µs;T\r\n"
    (tmp_path / "a.csv").write_text(text, encoding="utf-8-sig")
    assert [row.median for row in read_imported(tmp_path / "a.csv", ["sign"])] == [1500]


def test_any_width_is_a_style():
    assert read_style("3.5in").column_mm == pytest.approx(88.9)
    with pytest.raises(InputError, match="from 70 to 400 mm"):
        read_style("3mm")
