"""Numbers as spreadsheets write them, with either decimal mark and with grouped digits."""

import re
from collections.abc import Iterable

from ..errors import InputError

NUMBER = re.compile(r"([-+−]?[\d.,]*\d(?:[\s'’]\d{3}[\d.,]*)*)([eE][-+]?\d+)?\s*(.*)", re.DOTALL)
_GROUPED = r"[1-9]\d{{0,2}}(?:[{0}\s'’]\d{{3}})+"
_OTHER = {".": ",", ",": "."}


def _fits(digits: str, mark: str) -> bool:
    whole = _GROUPED.format(re.escape(_OTHER[mark]))
    return bool(re.fullmatch(rf"[-+−]?(?:{whole}|\d*)(?:{re.escape(mark)}\d+)?", digits))


def decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """The one that suits all of a table's numbers. 5,500 alone could be read in two ways."""
    numbers = [found[1] for cell in cells if (found := NUMBER.fullmatch(cell))]
    only = {
        mark: next((n for n in numbers if _fits(n, mark) and not _fits(n, other)), None)
        for mark, other in _OTHER.items()
    }
    if only["."] and only[","]:
        raise InputError(f"it mixes decimal points ({only['.']}) and commas ({only[',']})")
    if only["."] or only[","]:
        return "." if only["."] else ","
    for number in numbers:
        if ("," in number or ("." in number and delimiter != ",")) and _fits(number, "."):
            raise InputError(
                f"{number} may have a decimal mark or grouped thousands; write it in another way"
            )
    return "."


def number_and_unit(cell: str, mark: str) -> tuple[float, str]:
    found = NUMBER.fullmatch(cell)
    if not found or not _fits(found[1], mark):
        raise InputError(f"'{cell[:40]}' is not a number" if cell else "the cell is empty")
    digits = re.sub(rf"[^\d{mark}−-]", "", found[1]).replace(mark, ".").replace("−", "-")
    return float(digits + (found[2] or "")), found[3]
