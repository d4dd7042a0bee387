"""Text and tables as LaTeX, for pdflatex with booktabs and siunitx 3."""

import re
import unicodedata
from collections.abc import Sequence

from ..files import Json

_REPLACEMENTS = {character: f"\\{character}" for character in "&%$#_{}"} | {
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
    **{'"': r'\texttt{"}', "'": r"\textquotesingle{}", "`": r"\textasciigrave{}"},
    # After a row's end, these would be its options.
    **{"[": "{[}", "]": "{]}", "*": "{*}"},
    **{
        "µ": r"\textmu{}",
        "×": r"$\times$",
        "±": r"$\pm$",
        "−": "$-$",
        "\u2032": "$'$",
        "≈": r"$\approx$",
    },
    **{"≤": r"$\leq$", "≥": r"$\geq$", "→": r"$\rightarrow$", "·": r"\textperiodcentered{}"},
}
# pdflatex knows these as they are, with the T1 encoding.
_KNOWN = re.compile(
    r"[ -~\xa1-\xff\u0100-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148"
    r"\u014a-\u0165\u0168-\u017e\u2013\u2014\u2018\u2019\u201c\u201d\u2026]"
)
UNITS = {
    **{"ns": r"\nano\second", "µs": r"\micro\second", "ms": r"\milli\second", "s": r"\second"},
    **{"B": r"\byte", "mJ": r"\milli\joule"},
}
_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?"
_QUANTITY = re.compile(rf"(?<![\w.-])({_NUMBER})(?: ({'|'.join(UNITS)}))?(?!\w)")
_BARE = re.compile(rf"({_NUMBER})(?: ± ({_NUMBER}))?(\*?)")


def _character(character: str) -> str:
    if character in _REPLACEMENTS or _KNOWN.fullmatch(character):
        return _REPLACEMENTS.get(character, character)
    name, plain = unicodedata.name(character, ""), unicodedata.normalize("NFKC", character)
    if name.startswith(("SUPERSCRIPT", "SUBSCRIPT")):
        return rf"\text{name.split()[0].lower()}{{{escaped(plain)}}}"
    greek = (
        re.fullmatch(r"GREEK SMALL LETTER (?!OMICRON)(\w+)", name)
        if "\u03b1" <= character <= "\u03c9"
        else None
    )
    if greek or (
        greek := re.fullmatch(
            r"GREEK CAPITAL LETTER (GAMMA|DELTA|THETA|LAMDA|PI|SIGMA|PHI|PSI|OMEGA)", name
        )
    ):
        letter = greek[1].lower().replace("lamda", "lambda")
        return f"$\\{letter.capitalize() if character.isupper() else letter}$"
    return escaped(plain) if plain != character else f"{{[}}U+{ord(character):04X}{{]}}"


def escaped(text: str) -> str:
    whole = unicodedata.normalize("NFC", re.sub(r"\s", " ", text))
    # Or two hyphens, or two commas, would become one other sign.
    return re.sub(r"([-,])(?=\1)", r"\1{}", "".join(map(_character, whole)))


def with_numbers(text: str) -> str:
    """Its numbers and their units are left to siunitx."""
    parts, end = [], 0
    for found in _QUANTITY.finditer(text):
        number, unit = found[1].replace(",", ""), UNITS.get(found[2])
        parts.append(escaped(text[end : found.start()]))
        parts.append(rf"\qty{{{number}}}{{{unit}}}" if unit else rf"\num{{{number}}}")
        end = found.end()
    return "".join(parts) + escaped(text[end:])


def _aligned(cells: Sequence[str]) -> tuple[str, list[str]] | None:
    """A column of bare numbers, set at their decimal points."""
    numbers = [_BARE.fullmatch(cell) for cell in cells]
    if not any(cells) or any(
        cell and not found for cell, found in zip(cells, numbers, strict=True)
    ):
        return None
    written, widths = [], []
    for found in numbers:
        value, margin, mark = (
            (text.replace(",", "") for text in found.groups("")) if found else ("",) * 3
        )
        whole, _, decimals = value.partition(".")
        last_digits = margin.replace(".", "").lstrip("0")
        written.append(value + f"({last_digits})" * bool(last_digits) + "{*}" * bool(mark))
        widths.append((len(whole), len(decimals), len(last_digits), len(mark)))
    before, after, uncertain, marked = map(max, zip(*widths, strict=True))
    layout = f"{before}.{after}" + f"({uncertain})" * bool(uncertain) + "{*}" * marked
    return (
        f"S[table-format={layout}, table-align-uncertainty=false, table-align-text-after=false]",
        written,
    )


def _heading_lines(header: Sequence[str], text_columns: int) -> list[list[str]]:
    """Units get a line of their own."""
    split = [re.fullmatch(r"(.*) (\([^()]*\))", title) for title in header[text_columns:]]
    if not (split and all(split)):
        return [list(header)]
    return [
        [*header[:text_columns], *(found[1] for found in split if found)],
        [*[""] * text_columns, *(found[2] for found in split if found)],
    ]


def _line(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def as_latex(table: Json) -> str:
    words, columns = table["text_columns"], []
    for index in range(len(table["header"])):
        cells = [row[index] for row in table["rows"]]
        if index < words:
            columns.append(("l", list(map(escaped, cells))))
        else:
            columns.append(_aligned(cells) or ("r", list(map(with_numbers, cells))))
    headings = _heading_lines(table["header"], words)
    lines = [
        *(f"% {' '.join(text.split())}" for text in (table["title"], *table["notes"])),
        rf"\begin{{tabular}}{{{' '.join(layout for layout, _ in columns)}}}",
        r"\toprule",
        *(_line([f"{{{escaped(title)}}}" for title in heading]) for heading in headings),
        r"\midrule",
        *map(_line, zip(*(cells for _, cells in columns), strict=True)),
        *(r"\bottomrule", r"\end{tabular}", ""),
    ]
    return "\n".join(lines)
