"""The report stage: writes the tables, has R draw the rest, and puts the folder in place whole."""

import re
import shutil
import subprocess
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from html import escape
from pathlib import Path

from ..builds.environments import ensure_environment
from ..config.styles import STYLES, Style
from ..errors import InputError, MachineError
from ..files import PARTIAL_SUFFIX, Json, write_json, write_text
from ..paths import ROOT, cache_folder
from ..pipeline.plan import Plan
from ..tables import as_csv
from .latex import as_latex, escaped
from .macros import macros
from .method_paragraph import method_paragraph
from .page import PAPER_FILES, build_page
from .run import Run
from .sample_paper import sample_paper

# As in reports/figures/custom.R.
USERS_R_FAILED = 20


def write_report(plan: Plan) -> None:
    run = Run(plan)
    page = build_page(run)
    method = textwrap.fill(escaped(method_paragraph(run)), 100, break_on_hyphens=False) + "\n"
    texts = dict(zip(PAPER_FILES, (method, macros(run), sample_paper(run, page)), strict=True))
    write_page(page, plan.folder, plan.settings.style, texts)


def write_page(
    page: Json, home: Path, style: Style = STYLES["report"], texts: dict[str, str] | None = None
) -> Path:
    """Makes the folder `report` there, and returns its page."""
    final = home / "report"
    draft = final.with_name(f".report{PARTIAL_SUFFIX}")
    try:
        for folder in ("figures", "tables"):
            (draft / folder).mkdir(parents=True, exist_ok=True)
        for section in page["sections"]:
            for table in _named_tables(section["blocks"]):
                _write_table(table, draft / "tables")
        content = home / "work/page.json"
        write_json(content, page | {"style": asdict(style)})
        run_r(
            [str(ROOT / "reports/report.R"), str(content), str(draft)],
            home / "logs/report.log",
        )
        for path in draft.glob("figures/*.pdf"):
            # They use nothing later than 1.5, and pdflatex warns of each that claims to.
            path.write_bytes(re.sub(rb"\A%PDF-1\.[67]", b"%PDF-1.5", path.read_bytes()))
        # The user's own files in the folder stay. The page goes last, as the sign of success.
        final.mkdir(exist_ok=True)
        for name in ("figures", "tables"):
            shutil.rmtree(final / name, ignore_errors=True)
            (draft / name).replace(final / name)
        for name, text in (texts or {}).items():
            write_text(final / name, text)
        return (draft / "index.html").replace(final / "index.html")
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _named_tables(blocks: list[Json]) -> Iterator[Json]:
    for block in blocks:
        if block["type"] == "table" and block["name"]:
            yield block
        yield from _named_tables(block.get("blocks", []))


def _write_table(table: Json, folder: Path) -> None:
    records = [dict(zip(table["header"], row, strict=True)) for row in table["rows"]]
    write_text(folder / f"{table['name']}.csv", as_csv(records, table["header"]))
    write_text(folder / f"{table['name']}.tex", as_latex(table))


def run_r(arguments: list[str], log: Path) -> None:
    """With the environment's fonts alone, so that figures look the same on every machine."""
    prefix = ensure_environment("r").prefix
    fonts = cache_folder("fonts") / prefix.name
    folders = f"<dir>{escape(str(prefix))}/fonts</dir><cachedir>{escape(str(fonts))}</cachedir>"
    write_text(fonts / "fonts.conf", f"<fontconfig>{folders}</fontconfig>\n")
    variables = {
        "PATH": f"{prefix}/bin:/usr/bin:/bin",
        "HOME": str(fonts),
        "LC_ALL": "C.UTF-8",
        "TZ": "UTC",
        "FONTCONFIG_FILE": str(fonts / "fonts.conf"),
    }
    command = [str(prefix / "bin/Rscript"), "--vanilla", *arguments]
    done = subprocess.run(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    said = done.stdout.decode(errors="replace")
    write_text(log, said)
    if done.returncode == USERS_R_FAILED:
        raise InputError(said.strip()[-1000:])
    if done.returncode != 0:
        raise MachineError(f"R failed (log: {log}):\n{said[-3000:]}")
