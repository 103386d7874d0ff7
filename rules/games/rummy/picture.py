"""The table in characters."""

from ...kit import Sketch, Span
from ...parts.cards import FACES, each, face, points
from ...parts.melds import table_melds
from .moves import ENDED, PASSES, Cards

WIDTH, MARGIN = 80, 11
BURIED_SHOWN = 12


def _spread(cards: list[int], gap: Span) -> list[Span]:
    return [span for card in cards for span in (face(card), gap)]


def _rows(out: Sketch, label: str, groups: list[list[Span]]) -> None:
    """Groups side by side, wrapped between groups."""
    row = [Span(f" {label}".ljust(MARGIN), "faint")]
    for group in groups:
        if sum(len(span.text) for span in row + group) > WIDTH:
            out.line(*row)
            row = [Span(" " * MARGIN)]
        row += [*group, Span(" ")]
    out.line(*row)


def _seats(out: Sketch, s: Cards, viewer: int) -> None:
    for seat in range(s.players):
        name = f"Player {seat + 1}{' (you)' if seat == viewer else ''}"
        moving = seat == s.turn and s.phase != ENDED
        size = f"{s.size[seat]:2} card{'s' if s.size[seat] != 1 else ' '}"
        line = f" {'▸' if moving else ' '} {name:14} {s.score[seat]:4} pts  {size} "
        known = each(s.hand[seat] & s.shown) if seat != viewer else []
        label = [Span("has ", "faint")] if known else []
        out.line(Span(line, "strong" if moving else "plain"), *label, *_spread(known, Span(" ")))


def _hand(out: Sketch, s: Cards, seat: int) -> None:
    cards = each(s.hand[seat])
    edges = [Span(" " * MARGIN + edge * len(cards), "faint") for edge in ("┌───┐ ", "└───┘ ")]
    side = Span("│", "faint")
    out.line(edges[0])
    faces = [span for card in cards for span in (side, face(card), side, Span(" "))]
    out.line(Span(" Your hand".ljust(MARGIN), "strong"), *faces)
    out.line(edges[1])
    taken = [face(card) for card in each(s.taken & s.hand[seat])]
    note = f"{' ' * MARGIN}{points(s.hand[seat])} points in hand{'; just taken:' if taken else ''} "
    out.line(Span(note, "faint"), *taken)


def sketch(s: Cards, seat: int) -> Sketch:
    out, blank = Sketch(), Span(" ", "black", "card")
    limit = f" of {s.hands}" if s.hands else ""
    out.line(
        Span(f" Deal {s.deal + 1}{limit}", "strong"), Span(f", playing to {s.target}", "faint")
    )
    _seats(out, s, seat)
    out.line()
    melds = [
        [Span("[", "faint"), *_spread(each(meld), blank), Span("]", "faint")]
        for meld in table_melds(s.runs, s.sets)
    ]
    _rows(out, "Melds", melds or [[Span("none yet", "faint")]])
    out.line()
    left = f" {s.stock_size} left, pass {s.shuffles + 1} of {PASSES}"
    _rows(
        out, "Stock", [[Span("[", "faint"), Span("░░░░", "blue"), Span("]", "faint"), Span(left)]]
    )
    pile = [s.pile[i] for i in reversed(range(s.piled))]
    top = _spread(pile[:1], blank) or [Span("    ")]
    buried = [Span(f" {FACES[card]}", "faint") for card in pile[1 : 1 + BURIED_SHOWN]]
    more = [Span(f" +{hidden}", "faint")] if (hidden := len(pile) - 1 - len(buried)) > 0 else []
    under = [Span(" over", "faint")] if buried else []
    _rows(out, "Discard", [[Span("[", "faint"), *top, Span("]", "faint"), *under, *buried, *more]])
    _hand(out, s, seat)
    return out
