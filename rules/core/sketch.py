"""A table drawn in characters. Inks and papers say what a thing is; `draw` picks the colours."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

Ink = Literal[
    "plain", "faint", "strong", "white", "black", "red", "blue", "green", "yellow", "purple", "cyan"
]  # fmt: skip
Paper = Literal["none", "light", "dark", "card", "red", "blue", "green", "yellow"]


class Span(NamedTuple):
    text: str
    ink: Ink = "plain"
    paper: Paper = "none"


class Sketch:
    """A grid of one-column characters that grows as it is written on.

    It must read just as well without colour, since `str(view)` has none.
    """

    def __init__(self) -> None:
        self._rows: list[list[Span]] = []

    def put(
        self, row: int, column: int, text: str, ink: Ink = "plain", paper: Paper = "none"
    ) -> None:
        """Write over whatever is there."""
        self._rows += [[] for _ in range(row + 1 - len(self._rows))]
        cells = self._rows[row]
        cells += [Span(" ")] * (column - len(cells))
        cells[column : column + len(text)] = [Span(letter, ink, paper) for letter in text]

    def line(self, *spans: Span | str) -> None:
        """Add a row at the bottom."""
        pieces = [Span(span) if isinstance(span, str) else span for span in spans]
        self._rows.append([Span(letter, *span[1:]) for span in pieces for letter in span.text])

    def rows(self) -> Iterator[list[Span]]:
        for cells in self._rows:
            runs = groupby(cells, key=lambda cell: (cell.ink, cell.paper))
            yield [Span("".join(cell.text for cell in run), *look) for look, run in runs]

    def __str__(self) -> str:
        return "\n".join("".join(cell.text for cell in cells).rstrip() for cells in self._rows)
