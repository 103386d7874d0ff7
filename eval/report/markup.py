"""HTML in which every text is escaped unless it was made here."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from ..printable import one_line


class Html(str):
    """Finished markup."""


def tag(name: str, *children: str, **attributes: str) -> Html:
    """`name` may end with classes, as in `td.wide.dim`."""
    name, *classes = name.split(".")
    named = {"class": " ".join(classes)} | attributes
    shown = "".join(f' {key}="{_text(value)}"' for key, value in named.items() if value)
    return Html(f"<{name}{shown}>{joined(children)}</{name}>")


def joined(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else _text(part) for part in parts))


def breakable(name: str) -> Html:
    """A long spec may be wrapped after its colons, commas and slashes."""
    return Html("<wbr>".join(map(_text, re.split(r"(?<=[:,/\\])", name))))


def _text(text: str) -> str:
    return escape(one_line(text))


def section(title: str, explanation: str, *body: str) -> Html:
    return tag("section", tag("h2", title), tag("p.dim", explanation), *body)


def table(rows: Sequence[Mapping[str, Html]], headings: Mapping[str, Html] | None = None) -> Html:
    """Each row maps a column's title to its cell. A title shares its first cell's alignment."""
    head = [
        (headings or {}).get(title) or tag("th.name" if "name" in _opening(cell) else "th", title)
        for title, cell in rows[0].items()
    ]
    body = (tag("tr", *row.values()) for row in rows)
    return tag("div.scroll", tag("table", tag("thead", tag("tr", *head)), tag("tbody", *body)))


def _opening(cell: Html) -> str:
    return cell.partition(">")[0]
