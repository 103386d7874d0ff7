"""The fewest cards that a hand must leave out of its melds, and what a draw may do to that.

Here a set of cards has sixteen bits for each suit, so that an ace can be copied above its king.
"""

from ....rules.kit import Record, ctz, f32, kernel, popcount
from ...common.cards.melds import SUIT
from ...common.cards.pack import RANKS
from ..bags import JOKER, Bag, copies
from .hand_features import unseen_among

LANE = 16
ACES = sum(1 << LANE * suit for suit in range(4))
EVERY_CARD = SUIT * ACES
LONGEST = 5  # a longer run is two


class Deadwood(Record):
    """`next_` is the chance after one draw and discard."""

    loose: f32
    within_one: f32
    within_three: f32
    next_fewer: f32
    next_gain: f32
    next_out: f32
    next_within_one: f32
    next_within_three: f32


@kernel
def _spread(cards: int) -> int:
    lanes = 0
    for suit in range(4):
        lanes |= (cards >> RANKS * suit & SUIT) << LANE * suit
    return lanes


@kernel
def _completing(cards: int, jokers: int) -> int:
    """The cards, held or not, that would make a meld with these."""
    row = cards | (cards & ACES) << RANKS
    a, b, c, d = cards & SUIT, cards >> LANE & SUIT, cards >> 2 * LANE & SUIT, cards >> 3 * LANE
    if jokers:
        runs = row << 1 | row >> 1 | row << 2 | row >> 2
        sets = (b | c | d) | (a | c | d) << LANE | (a | b | d) << 2 * LANE | (a | b | c) << 3 * LANE
    else:
        runs = row << 1 & (row << 2 | row >> 1) | row >> 1 & row >> 2
        sets = (b & (c | d) | c & d) | (a & (c | d) | c & d) << LANE
        sets |= (a & (b | d) | b & d) << 2 * LANE | (a & (b | c) | b & c) << 3 * LANE
    return (runs | runs >> RANKS & ACES | sets) & EVERY_CARD


@kernel
def _fewest_loose(cards: int, twins: int, jokers: int, free: int, bound: int) -> int:
    """At most `bound`. The `free` cards need no meld, and nor does a spare joker."""
    alone = cards & ~_completing(cards, jokers)
    loose = popcount(alone & ~free) + popcount(alone & twins & ~free)
    cards, twins = cards ^ alone, twins & ~alone
    if loose >= bound or not cards:
        return min(loose, bound)
    best, first = bound - loose, cards & -cards
    for downwards in range(1 + (first & ACES != 0)):
        meld, wild, card = first, 0, first << RANKS if downwards else first
        for size in range(2, LONGEST + 1):
            card = card >> 1 if downwards else card << 1
            if cards & card:
                meld |= card
            elif wild < min(jokers, 1):
                wild = 1
            else:
                break
            used = wild if size > 2 else 1
            if cards & card and used <= jokers and (size > 2 or not wild):
                rest = cards & ~meld | twins & meld
                best = _fewest_loose(rest, twins & ~meld, jokers - used, free, best)
    alike = mates = cards & ACES << ctz(first) % LANE & ~first
    while mates:
        meld, used = first | mates, 1 * (mates & mates - 1 == 0)
        if used <= jokers:
            rest = cards & ~meld | twins & meld
            best = _fewest_loose(rest, twins & ~meld, jokers - used, free, best)
        mates = mates - 1 & alike
    cost = popcount(first & ~free)
    if cost < best:
        rest = cards ^ first | twins & first
        best = cost + _fewest_loose(rest, twins & ~first, jokers, free, best - cost)
    return loose + best


@kernel
def _add_draw(now: int, then: int, chance: float, out: Deadwood) -> None:
    out.next_fewer += 3 * chance * (then < now)
    out.next_gain += 2 * chance * (now - then)
    out.next_out += 8 * chance * (then == 0)
    out.next_within_one += 2 * chance * (then <= 1)
    out.next_within_three += 2 * chance * (then <= 3)


@kernel
def encode_deadwood(hand: Bag, unseen: Bag, fits: int, out: Deadwood) -> None:
    cards, twins, free = _spread(hand.layer[0]), _spread(hand.layer[1]), _spread(fits)
    jokers, total = copies(hand, JOKER), max(unseen_among(unseen, -1), 1)
    now, rest = _fewest_loose(cards, twins, jokers, free, 2 * RANKS), 1.0
    out.loose, out.within_one, out.within_three = now / 4, now <= 1, now <= 3
    outs = (_completing(cards, jokers) | free) & _spread(unseen.layer[0])
    while outs:
        card, place = outs & -outs, ctz(outs)
        then = _fewest_loose(cards | card, twins | cards & card, jokers, free, now + 1)
        chance = copies(unseen, place // LANE * RANKS + place % LANE) / total
        _add_draw(now, max(then - 1, 0), chance, out)
        outs, rest = outs ^ card, rest - chance
    chance = copies(unseen, JOKER) / total
    _add_draw(now, max(_fewest_loose(cards, twins, jokers + 1, free, now) - 1, 0), chance, out)
    _add_draw(now, now, rest - chance, out)
