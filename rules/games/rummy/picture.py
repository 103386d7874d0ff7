"""The table in characters."""

from ...kit import Sketch, Span
from ...parts.card_pictures import (
    MARGIN,
    bracketed,
    put_discards,
    put_groups,
    put_hand,
    put_stock,
    spread,
)
from ...parts.cards import each, face, points
from ...parts.melds import table_melds
from .moves import ENDED, PASSES, Cards


def _seats(out: Sketch, s: Cards, viewer: int) -> None:
    for seat in range(s.players):
        name = f"Player {seat + 1}{' (you)' if seat == viewer else ''}"
        moving = seat == s.turn and s.phase != ENDED
        size = f"{s.size[seat]:2} card{'s' if s.size[seat] != 1 else ' '}"
        line = f" {'▸' if moving else ' '} {name:14} {s.score[seat]:4} pts  {size} "
        known = each(s.hand[seat] & s.shown) if seat != viewer else []
        label = [Span("has ", "faint")] if known else []
        out.line(Span(line, "strong" if moving else "plain"), *label, *spread(known, Span(" ")))


def _hand(out: Sketch, s: Cards, seat: int) -> None:
    put_hand(out, each(s.hand[seat]))
    taken = [face(card) for card in each(s.taken & s.hand[seat])]
    note = f"{' ' * MARGIN}{points(s.hand[seat])} points in hand{'; just taken:' if taken else ''} "
    out.line(Span(note, "faint"), *taken)


def sketch(s: Cards, seat: int) -> Sketch:
    out = Sketch()
    limit = f" of {s.hands}" if s.hands else ""
    out.line(
        Span(f" Deal {s.deal + 1}{limit}", "strong"), Span(f", playing to {s.target}", "faint")
    )
    _seats(out, s, seat)
    out.line()
    melds = [bracketed(each(meld)) for meld in table_melds(s.runs, s.sets)]
    put_groups(out, "Melds", melds or [[Span("none yet", "faint")]])
    out.line()
    put_stock(out, f"{s.stock_size} left, pass {s.shuffles + 1} of {PASSES}")
    put_discards(out, [s.pile[i] for i in reversed(range(s.piled))])
    _hand(out, s, seat)
    return out
