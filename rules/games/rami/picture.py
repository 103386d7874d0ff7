"""The table in characters."""

from ...kit import Sketch, Span
from ...parts import cards as pack
from .bags import JOKER, NO_CARD, listed, penalty
from .moves import ENDED, PASSES, PLAYING, UNOPENED_PENALTY, Cards, has_opened
from .notation import lacking
from .spelling import Named, members
from .table import OPENING

WIDTH, MARGIN = 80, 11
BURIED_SHOWN = 12
FACES = [*pack.FACES, "*"]
GAP = Span(" ", "black", "card")


def _face(card: int) -> Span:
    return Span(" * ", "purple", "card") if card == JOKER else pack.face(card)


def _small(card: Named) -> Span:
    text = FACES[card.card] + ("" if card.declared is None else f"={FACES[card.declared]}")
    return _face(card.card)._replace(text=text)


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
        stage = "opened" if has_opened(s, seat) else "not opened"
        line = f" {'▸' if moving else ' '} {name:14} {s.score[seat]:4} pts  {size}  {stage}"
        out.line(Span(line, "strong" if moving else "plain"))
        if seat != viewer and (known := listed(s.shown[seat])):
            _rows(out, "      has", [[_small(Named(card))] for card in known])


def _melds(out: Sketch, s: Cards) -> None:
    groups = []
    for i in range(s.table.count):
        cards = [span for card in members(s.table.melds[i]) for span in (GAP, _small(card))]
        number = Span(f"{i + 1}", "green" if i >= s.table.old else "strong")
        groups.append([number, Span("[", "faint"), *cards[1:], Span("] ", "faint")])
    _rows(out, "Melds", groups or [[Span("none yet", "faint")]])


def _hand(out: Sketch, s: Cards, seat: int) -> None:
    cards, side, indent = listed(s.hand[seat]), Span("│", "faint"), " " * MARGIN
    if not cards:
        return
    out.line(Span(f"{indent}┌{'┬'.join(['───'] * len(cards))}┐", "faint"))
    faces = [span for card in cards for span in (_face(card), side)]
    out.line(Span(" Your hand".ljust(MARGIN), "strong"), side, *faces)
    out.line(Span(f"{indent}└{'┴'.join(['───'] * len(cards))}┘", "faint"))
    mine = s.phase == PLAYING and s.turn == seat
    if has_opened(s, seat):
        note = f"{penalty(s.hand[seat])} points in hand"
    else:
        note = f"{UNOPENED_PENALTY} points at stake; open with {OPENING} and a run without a joker"
    if mine and s.picked != NO_CARD:
        note = f"{'took' if s.took else 'drew'} {FACES[s.picked]}; {note}"
    out.line(Span(indent + note, "faint"))
    for i, need in enumerate(lacking(s) if mine else ()):
        out.line(Span(("" if i else " You must").ljust(MARGIN), "strong"), need)


def sketch(s: Cards, seat: int) -> Sketch:
    out, left, right = Sketch(), Span("[", "faint"), Span("]", "faint")
    out.line(
        Span(f" Deal {s.deal + 1} of {s.hands}", "strong"), Span(", fewest points wins", "faint")
    )
    _seats(out, s, seat)
    out.line()
    _melds(out, s)
    out.line()
    stock = f" {s.stock_size} left, pass {s.shuffles + 1} of {PASSES}"
    _rows(out, "Stock", [[left, Span("░░░░", "blue"), right, Span(stock)]])
    pile = [s.pile[i] for i in reversed(range(s.piled))]
    top = [_face(pile[0]), GAP] if pile else [Span("    ")]
    buried = "".join(f" {FACES[card]}" for card in pile[1 : 1 + BURIED_SHOWN])
    more = f" +{hidden}" if (hidden := len(pile) - 1 - BURIED_SHOWN) > 0 else ""
    _rows(out, "Discard", [[left, *top, right, Span(buried and f" over{buried}{more}", "faint")]])
    _hand(out, s, seat)
    return out
