"""sample.tex: a paper that uses the report's figures, tables and macros, to copy from."""

from collections.abc import Iterator

from ..files import Json
from .latex import escaped
from .run import Run

# LaTeX can hold back only so many.
FLOATS_AT_ONCE = 12
PREAMBLE = r"""\usepackage[T1]{fontenc}
\usepackage{booktabs, graphicx, siunitx}
\input{macros}

% Figures have the right size as they are. This shrinks a table, but only if it does not fit.
\newsavebox{\content}
\newcommand{\fitted}[1]{\sbox{\content}{#1}%
  \ifdim\wd\content>\linewidth\resizebox{\linewidth}{!}{\usebox{\content}}\else\usebox{\content}\fi}
"""


def _float(block: Json) -> Iterator[str]:
    is_table = block["type"] == "table"
    kind = block["type"] + "*" * (is_table or block["wide"])
    words = " ".join(block["notes"]) if is_table else block["caption"]
    caption = rf"\caption{{{escaped(block['title'].rstrip('.'))}. {escaped(words)}}}"
    yield rf"\begin{{{kind}}}[tp]\centering"
    if is_table:
        yield from (caption, rf"\small\fitted{{\input{{tables/{block['name']}}}}}")
    else:
        yield from (rf"\includegraphics{{figures/{block['name']}}}", caption)
    yield rf"\end{{{kind}}}"


def sample_paper(run: Run, page: Json) -> str:
    style = run.plan.settings.style
    lines = [rf"\documentclass{style.document_class}"]
    if style.document_class == "{article}":
        paper = max(210, style.page_mm + 30)
        lines.append(
            rf"\usepackage[paperwidth={paper:.0f}mm, paperheight=297mm, "
            rf"textwidth={style.page_mm:.2f}mm, vmargin=25mm]{{geometry}}"
        )
    if style.column_mm == style.page_mm:
        lines.append(r"\usepackage{lmodern}")
    elif "acmart" in style.document_class:
        lines.append(r"\IfFileExists{libertine.sty}{}{\usepackage{lmodern}}")
    title = escaped(", ".join(study.title for study in run.plan.studies))
    lines += [PREAMBLE, r"\begin{document}", rf"\title{{{title}}}", r"\author{Anonymous}"]
    lines += [r"\institute{}"] * ("llncs" in style.document_class)
    lines += [r"\maketitle", r"\section{Method}", r"\input{method}", r"\section{Results}"]
    for name in (row["name"] for row in run.stored.table("numbers")):
        lines.append(rf"{name} is \{name}{{}} (\{name}Low{{}} to \{name}High).")
    for row in run.claims[:1]:
        claim = f"{{{row['study']}}}{{{row['claim']}}}"
        lines.append(rf"{escaped(row['text'])}: \claimverdict{claim}, at \claimmeasured{claim}.")
    shown = [b for section in page["sections"] for b in section["blocks"] if b.get("name")]
    for number, block in enumerate(shown, 1):
        lines += ["", *_float(block), *[r"\clearpage"] * (number % FLOATS_AT_ONCE == 0)]
    return "\n".join([*lines, r"\end{document}", ""])
