"""The scene of a card table: rivals along the top, piles and melds in the middle, the hand below.

Cards are given by name, such as `10h` or `*`, and "" is face down. The zones are `stock`,
`discards`, `meld0`... and `seat0`...; a card in the viewer's hand is tapped by its name.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..kit import Item, Look, Motion, Zone
from .props import counted, felt_table, panel, plate, spaced, text

TALL = 1.4  # a card's height, for a width of 1
GAP = 14  # between melds
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"s": "spades", "h": "hearts", "c": "clubs", "d": "diamonds"}

Cards = Sequence[str]


class Rival(NamedTuple):
    seat: int
    name: str
    note: str
    active: bool
    cards: Cards


def spoken(card: str) -> str:
    if card in ("", "*"):
        return "joker" if card else "face-down card"
    return f"{_RANKS.get(card[:-1], card[:-1])} of {_SUITS[card[-1]]}"


def flowed(widths: Sequence[float], room: float, gap: float) -> list[list[int]]:
    """The numbers of the things in each row, when they wrap like words."""
    rows: list[list[int]] = []
    used = room
    for number, width in enumerate(widths):
        if used + width > room:
            rows.append([])
            used = 0
        rows[-1].append(number)
        used += width + gap
    return rows


class CardTable:
    """Call its methods in the order in which they are written here, then take its `scene`."""

    def __init__(self, look: Look, players: int) -> None:
        self._narrow, self._seat = look.narrow, look.seat
        self._across = min(players - 1, 2 if look.narrow else 5)
        self._top = 18 + -(-(players - 1) // self._across) * (96 if look.narrow else 122)
        self.scene = felt_table(*((400, self._top + 490) if look.narrow else (900, 660)))
        self._hand_top = self.scene.height - (242 if look.narrow else 228)
        self.pile_width = 56 if look.narrow else 84

    def rivals(self, rivals: Sequence[Rival]) -> None:
        out, room = self.scene, (self.scene.width - 24) / self._across
        w, pitch = (32, 96) if self._narrow else (46, 122)
        for place, (seat, name, note, active, cards) in enumerate(rivals):
            row, column = divmod(place, self._across)
            beside = min(self._across, len(rivals) - row * self._across)
            x, y = (
                spaced(beside, out.width / 2, room)[column],
                20.0 - 6 * self._narrow + pitch * row,
            )
            out.counters.append(plate(name, note, x, y + 20, min(room - 8, 230), active))
            y += 46 + TALL * w / 2
            out.zones.append(Zone(f"seat{seat}", x, y, room - 8, TALL * w + 6, name))
            step = min(0.45 * w, (room - 12 - w) / max(len(cards) - 1, 1))
            for slot, (at, card) in enumerate(zip(spaced(len(cards), x, step), cards, strict=True)):
                label = spoken(card) if card else "" if slot else counted(len(cards), "card")
                out.pieces.append(
                    Item("card", at, y, w, 0, card, id=f"seat{seat}-{slot}", label=label)
                )

    def _pile(self, name: str, order: int, caption: str, label: str) -> tuple[float, float]:
        w = self.pile_width
        x, y = (46, self._top + 48 + 120 * order) if self._narrow else (78 + 112 * order, 270)
        outline = {"edge": "chalk", "radius": 7, "opacity": 0.3, "style": "dashed"}
        self.scene.board.append(panel(x - w / 2, y - TALL * w / 2, w, TALL * w, "", **outline))
        self.scene.zones.append(Zone(name, x, y, w + 16, TALL * w + 16, label))
        below = y + TALL * w / 2 + 17
        self.scene.counters.append(text(caption, x, below, 14, "chalk", w=w + 20, label=label))
        return x, y

    def stock(self, size: int) -> None:
        x, y = self._pile("stock", 0, f"Stock {size}", f"Stock: {counted(size, 'card')}")
        for level in range(min(size, 3)):
            card = Item("card", x + 2 - 2 * level, y + 2 - 2 * level, self.pile_width)
            self.scene.pieces.append(card._replace(id=f"stock-{level}"))

    def discards(self, pile: Cards) -> None:
        """From the bottom."""
        label = f"Discards: {spoken(pile[-1]) if pile else 'empty'}"
        x, y = self._pile("discards", 1, "Discards", label)
        for level, card in list(enumerate(pile))[-3:]:
            lying = Item("card", x, y, self.pile_width, 0, card, angle=level * 5 % 9 - 4)
            self.scene.pieces.append(lying._replace(id=f"discard-{level}"))

    def melds(self, melds: Sequence[Cards], notes: Sequence[str] = ()) -> None:
        """As large as will fit. A meld's note, such as what its joker is, is written under it."""
        left = 92 if self._narrow else 262
        room, depth = self.scene.width - left - 20, self._hand_top - self._top
        for w in range(52 if self._narrow else 76, 10, -3):
            widths = [w + 0.36 * w * (len(meld) - 1) for meld in melds]
            rows, pitch = flowed(widths, room, GAP), TALL * w + 12 + 10 * any(notes)
            if len(rows) * pitch <= depth and max(widths, default=0) <= room:
                break
        middle = self._top + min(depth / 2, len(rows) * pitch / 2 + 60)
        for row, y in zip(rows, spaced(len(rows), middle, pitch), strict=True):
            x = left + (room - sum(widths[i] + GAP for i in row) + GAP) / 2
            for i in row:
                self._meld(i, melds[i], x + widths[i] / 2, y, w)
                if notes and notes[i]:
                    note = text(notes[i], x + widths[i] / 2, y + TALL * w / 2 + 11, 12, "chalk")
                    self.scene.counters.append(note)
                x += widths[i] + GAP

    def _meld(self, number: int, cards: Cards, x: float, y: float, w: float) -> None:
        places = spaced(len(cards), x, 0.36 * w)
        label = ", ".join(map(spoken, cards))
        width = places[-1] - places[0] + w + 13
        self.scene.zones.append(Zone(f"meld{number}", x, y, width, TALL * w + 13, label))
        for at, card in zip(places, cards, strict=True):
            name = f"meld{number}-{card}"
            self.scene.pieces.append(Item("card", at, y, w, 0, card, id=name, label=spoken(card)))

    def hand(self, melds: Sequence[Cards], loose: Cards) -> None:
        """The melds that the hand holds, each apart and underlined, then its other cards."""
        out, seen = self.scene, Counter[str]()
        w, room = (58, 376) if self._narrow else (96, 850)
        groups = [(meld, True) for meld in melds] + [(loose, False)] * bool(loose)
        rows = _two_rows(groups) if self._narrow else [groups]
        middle = self._hand_top + (96 if self._narrow else 86)
        out.zones.append(Zone(f"seat{self._seat}", out.width / 2, middle, room, 140, "Your hand"))
        for row, y in zip(rows, spaced(len(rows), middle, 90), strict=True):
            count = sum(len(cards) for cards, _ in row)
            apart, overlaps = (w + GAP) * (len(row) - 1), count - len(row)
            step = min(0.68 * w, (room - w - apart) / max(overlaps, 1))
            x = (out.width - step * overlaps - apart) / 2
            for cards, melded in row:
                if melded:
                    span, under = step * (len(cards) - 1) + w, y + TALL * w / 2 + 3
                    out.board.append(panel(x - w / 2, under, span, 3, "gold", radius=2))
                for card in cards:
                    name, seen[card] = f"hand-{card}-{seen[card]}", seen[card] + 1
                    held = Item("card", x, y, w, 0, card, id=name, tap=card, label=spoken(card))
                    out.pieces.append(held)
                    x += step
                x += w + GAP - step

    def own_plate(self, name: str, note: str, active: bool, remarks: str = "") -> None:
        """The remarks, of a line or two, go beside it."""
        out = self.scene
        w, edge = (170, 12) if self._narrow else (230, 22)
        y, room = out.height - edge - 18, out.width - w - 3 * edge
        out.counters.append(plate(name, note, edge + w / 2, y, w, active))
        beside = text(remarks, out.width - edge, y, 14, "chalk", w=room, style="right")
        out.counters.append(beside._replace(label=remarks))

    def picked_up(self, seat: int, card: str, pile: str) -> None:
        """The last action: a seat took a card, whose name matters only if it is the viewer's."""
        prefix = f"hand-{card}-" if seat == self._seat else f"seat{seat}-"
        for piece in [p.id for p in self.scene.pieces if p.id.startswith(prefix)][-1:]:
            self.scene.motions.append(Motion(piece, (pile,)))

    def laid(self, seat: int, card: str, piece: str) -> None:
        """The last action: a seat's card became the piece with this id."""
        if any(item.id == piece for item in self.scene.pieces):
            self.scene.motions.append(
                Motion(piece, (card if seat == self._seat else f"seat{seat}",))
            )
            self.scene.last.append(piece)


def _two_rows(groups: list[tuple[Cards, bool]]) -> list[list[tuple[Cards, bool]]]:
    """A long hand, broken near its middle but never within a meld."""
    count = sum(len(cards) for cards, _ in groups)
    if count <= 8:
        return [groups]
    rows: list[list[tuple[Cards, bool]]] = [[], []]
    room = (count + 1) // 2
    for cards, melded in groups:
        cut = max(room, 0) if not melded else len(cards) * (room > 1)
        for row, part in zip(rows, (cards[:cut], cards[cut:]), strict=True):
            row += [(part, melded)] * bool(part)
        room -= len(cards)
    return [row for row in rows if row]
