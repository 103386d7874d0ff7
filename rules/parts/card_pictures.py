"""The parts of a card table's sketch. Each row has a label in its margin."""

from collections.abc import Sequence

from ..kit import Sketch, Span
from .cards import FACES, face

WIDTH, MARGIN = 80, 11
BURIED_SHOWN = 12
BLANK = Span(" ", "black", "card")


def spread(cards: Sequence[int], gap: Span) -> list[Span]:
    return [span for card in cards for span in (face(card), gap)]


def bracketed(cards: Sequence[int]) -> list[Span]:
    return [Span("[", "faint"), *(spread(cards, BLANK) or [Span("    ")]), Span("]", "faint")]


def put_groups(out: Sketch, label: str, groups: Sequence[list[Span]]) -> None:
    """Groups side by side, wrapped between groups."""
    row = [Span(f" {label}".ljust(MARGIN), "faint")]
    for group in groups:
        if sum(len(span.text) for span in row + group) > WIDTH:
            out.line(*row)
            row = [Span(" " * MARGIN)]
        row += [*group, Span(" ")]
    out.line(*row)


def put_stock(out: Sketch, note: str) -> None:
    back = [Span("[", "faint"), Span("░░░░", "blue"), Span("]", "faint")]
    put_groups(out, "Stock", [[*back, Span(f" {note}")]])


def put_discards(out: Sketch, pile: Sequence[int]) -> None:
    """`pile` runs from the top down."""
    buried = [Span(f" {FACES[card]}", "faint") for card in pile[1 : 1 + BURIED_SHOWN]]
    more = [Span(f" +{hidden}", "faint")] if (hidden := len(pile) - 1 - len(buried)) > 0 else []
    under = [Span(" over", "faint")] if buried else []
    put_groups(out, "Discard", [[*bracketed(pile[:1]), *under, *buried, *more]])


def put_hand(out: Sketch, cards: Sequence[int]) -> None:
    """Up to eleven cards, six columns each."""
    edges = [Span(" " * MARGIN + edge * len(cards), "faint") for edge in ("┌───┐ ", "└───┘ ")]
    side = Span("│", "faint")
    out.line(edges[0])
    faces = [span for card in cards for span in (side, face(card), side, Span(" "))]
    out.line(Span(" Your hand".ljust(MARGIN), "strong"), *faces)
    out.line(edges[1])
