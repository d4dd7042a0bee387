"""The pieces that a page is made of. reports/page.R turns each into HTML, and escapes all text."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from ..files import Json


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    # How many of the columns hold words, and so are set to the left. Numbers follow them.
    text_columns: int = 1
    # With a name, it is also written as LaTeX and CSV.
    name: str | None = None
    notes: Sequence[str] = ()
    # Closed until the reader opens it.
    folded: bool = False


def section(title: str, anchor: str, blocks: list[Json], *, alert: bool = False) -> Json:
    return {"title": title, "anchor": anchor, "blocks": blocks, "alert": alert}


def heading(text: str) -> Json:
    return {"type": "heading", "text": text}


def paragraph(text: str) -> Json:
    return {"type": "paragraph", "text": text}


def bullets(items: Sequence[tuple[str, str]]) -> Json:
    """Each item is its opening words, which are set in bold, and the rest."""
    return {"type": "bullets", "items": [{"lead": lead, "text": text} for lead, text in items]}


def topics(items: Sequence[tuple[str, Sequence[str]]]) -> Json:
    return {"type": "topics", "items": [{"topic": topic, "texts": texts} for topic, texts in items]}


def folded(summary: str, blocks: list[Json]) -> Json:
    return {"type": "folded", "summary": summary, "blocks": blocks}


def figure(
    name: str,
    drawing: str,
    title: str,
    caption: str,
    points: list[Json],
    options: Json | None = None,
) -> Json:
    """`drawing` is a function of reports/figures/, and `options` are its other arguments."""
    return {
        **{"type": "figure", "name": name, "drawing": drawing, "options": options or {}},
        **{"title": title, "caption": caption, "wide": False},
        "points": {key: [point[key] for point in points] for key in points[0]},
    }


def files(text: str, names: Sequence[str]) -> Json:
    """Links to files beside the page."""
    return {"type": "files", "text": text, "names": names}


def calculator(profiles: Json, workloads: list[Json]) -> Json:
    """`profiles` has the candidates of each hardware profile, by its title."""
    return {
        "type": "calculator",
        "data": json.dumps({"profiles": profiles, "workloads": workloads}),
    }


def table(content: Table) -> Json:
    block = {"type": "table"} | vars(content)
    return folded(content.title, [block]) if content.folded else block
