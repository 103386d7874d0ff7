"""One pack of 52. A card is `13 * suit + rank`, aces being rank 0; a set of cards is a bit mask."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

import numpy as np

from ....rules.kit import (
    Array,
    BadPosition,
    Chances,
    Record,
    Rng,
    Span,
    Translator,
    add_chance,
    below,
    ctz,
    f32,
    joined,
    kernel,
    popcount,
    quoted,
)
from ..fields import split_group, split_groups, write_groups

_ = Translator(__file__)

RANKS, CARDS = 13, 52
PACK = (1 << CARDS) - 1
ACES = sum(1 << RANKS * suit for suit in range(4))
KINGS = ACES << RANKS - 1
POINTS = np.array([min(card % RANKS + 1, 10) for card in range(CARDS)])

_COURTS = (_.pgettext("jack", "J"), _.pgettext("queen", "Q"), _.pgettext("king", "K"))
_RANK_NAMES = ("A", *map(str, range(2, 11)), *_COURTS)
_LETTERS, _SYMBOLS, _OUTLINES = "shcd", "♠♥♣♦", "♤♡♧♢"  # black and red by turns
# French writes the symbols, since cœur and carreau share a letter, and d would suggest the dame.
_SUIT_NAMES = (
    _.pgettext("spades", "s"),
    _.pgettext("hearts", "h"),
    _.pgettext("clubs", "c"),
    _.pgettext("diamonds", "d"),
)
NAMES = [f"{rank}{suit}" for suit in _LETTERS for rank in _RANK_NAMES]  # for positions and scenes
WRITTEN = [rank + suit for suit in _SUIT_NAMES for rank in _RANK_NAMES]  # for people: Kd, or R♦
FACES = [rank + suit for suit in _SYMBOLS for rank in _RANK_NAMES]  # for the table: K♦, or R♦

CARD_PATTERN = f"(?:10|[2-9atjqk1vdr])[{_LETTERS}{_SYMBOLS}{_OUTLINES}]"  # for casefolded text
# A French table shows valet, dame and roi, which clash with no English rank.
_OTHER_RANKS = ((0, "1"), (9, "t"), (10, "v"), (11, "d"), (12, "r"))
_SPELLINGS = {
    rank + suits[suit]: RANKS * suit + number
    for suits in (_LETTERS, _SYMBOLS, _OUTLINES)
    for suit in range(4)
    for number, rank in (*enumerate(map(str.lower, _RANK_NAMES)), *_OTHER_RANKS)
}


# For each binary digit, the cards whose points have it.
_DIGITS = np.array(
    [sum(1 << card for card in range(CARDS) if POINTS[card] >> n & 1) for n in range(4)]
)


@kernel
def points(cards: int) -> int:
    """Aces count 1, and courts 10."""
    total = 0
    for digit in range(len(_DIGITS)):
        total += popcount(cards & int(_DIGITS[digit])) << digit
    return total


@kernel
def pick_cards(cards: int, count: int, rng: Rng) -> int:
    """So many of the cards, at random."""
    picked = 0
    for _ in range(count):
        rest = cards & ~picked
        for _skipped in range(below(rng, popcount(rest))):
            rest &= rest - 1
        picked |= rest & -rest
    return picked


@kernel
def add_draws(out: Chances, cards: int) -> None:
    """Each of the cards, as likely as any other."""
    while cards:
        add_chance(out, ctz(cards), 1)
        cards &= cards - 1


class Plane(Record):
    """A number for each card, in an observation."""

    of: Annotated[Array[f32], CARDS]


@kernel
def mark(plane: Plane, cards: int, value: float) -> None:
    while cards:
        plane.of[ctz(cards)] = value
        cards &= cards - 1


def each(cards: int) -> list[int]:
    """By suit, then by rank."""
    return [card for card in range(CARDS) if cards >> card & 1]


def mask(cards: list[int]) -> int:
    return sum(1 << card for card in set(cards))


def names(cards: int, between: str = " ") -> str:
    return between.join(NAMES[card] for card in each(cards))


def written(cards: int, between: str = " ") -> str:
    return joined(between, (WRITTEN[card] for card in each(cards)))


def faces(cards: int) -> str:
    """As the table shows them."""
    return joined(" ", (FACES[card] for card in each(cards)))


def card_named(text: str) -> int | None:
    """Reads `10h`, `Th`, `t♥`, `R♠` and the like."""
    return _SPELLINGS.get(text.casefold())


def read_cards(text: str) -> list[int]:
    """A position's list of cards, such as `As,10h`, in the order given."""
    cards = []
    for word in split_group(re.sub("[\ufe0e\ufe0f]", "", text)):  # phones add these to suits
        if (card := card_named(word)) is None:
            raise BadPosition(
                _("{text} is not a card such as As, 7h, 10c or Kd", text=quoted(word))
            )
        cards.append(card)
    return cards


def write_lists(lists: Iterable[Iterable[int]]) -> str:
    return write_groups(",".join(NAMES[card] for card in cards) for cards in lists)


def read_lists(fields: Mapping[str, str], key: str, count: int) -> list[list[int]]:
    return [read_cards(group) for group in split_groups(fields, key, count)]


def unlisted(lists: Iterable[Iterable[int]]) -> int:
    """The rest of the pack, once a position has placed these cards."""
    rest = PACK
    for card in (card for cards in lists for card in cards):
        if not rest >> card & 1:
            raise BadPosition(
                _("{card} appears twice, but the pack has one of each card", card=WRITTEN[card])
            )
        rest ^= 1 << card
    return rest


def face(card: int) -> Span:
    """A card for a sketch, always three columns wide."""
    return Span(FACES[card].rjust(3), "red" if card // RANKS % 2 else "black", "card")
