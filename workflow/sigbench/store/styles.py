"""Styles: the width of a figure and the size of its type, for a publisher's page."""

import re
from dataclasses import dataclass

from ..errors import InputError, unknown

MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72.27}
MIN_WIDTH_MM, MAX_WIDTH_MM = 70, 400


@dataclass(frozen=True)
class Style:
    column_mm: float
    page_mm: float
    # The font size of labels. No text is more than one point smaller.
    points: float = 8
    document_class: str = "{article}"
    for_print: bool = True


STYLES = {
    "report": Style(177.8, 177.8, for_print=False),
    "ieee": Style(252 * MILLIMETRES["pt"], 516 * MILLIMETRES["pt"], 8, "[conference]{IEEEtran}"),
    "acm": Style(
        241.147 * MILLIMETRES["pt"], 506.295 * MILLIMETRES["pt"], 8, "[sigconf,nonacm]{acmart}"
    ),
    "lncs": Style(122, 122, 8, "{llncs}"),
    "iacr": Style(136.5, 136.5, 9),
}


def read_style(given: str) -> Style:
    """Parse the name of a style, or a width such as 120mm."""
    if found := re.fullmatch(r"(\d+(?:\.\d+)?) ?(mm|cm|in|pt)", given):
        width = float(found[1]) * MILLIMETRES[found[2]]
        if not MIN_WIDTH_MM <= width <= MAX_WIDTH_MM:
            raise InputError(
                f"a width must be from {MIN_WIDTH_MM} to {MAX_WIDTH_MM} mm, not {given}"
            )
        return Style(width, width)
    if given not in STYLES:
        raise InputError(f"{unknown('style', given, STYLES)} A width such as 120mm also works.")
    return STYLES[given]
