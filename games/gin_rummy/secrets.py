"""What a seat knows: its hand, and every card that has been face up."""

from typing import Annotated

from ...rules.jit.bit_planes import write_bits
from ...rules.kit import Array, Record, Rng, ctz, f32, kernel, popcount
from ..common.cards.melds import completing
from ..common.cards.pack import CARDS, Plane, pick_cards, points
from .rules import (
    HAND,
    KNOCK_LIMIT,
    LAST_CARDS,
    MAX_IDLE,
    MAX_VOIDS,
    VOID,
    Gin,
    count,
    top_discard,
    unmatched,
)

WORST = 110  # points in eleven cards


@kernel
def conceal(s: Gin, seat: int) -> None:
    for other in range(2):
        if other != seat:
            s.hand[other] &= ~s.face_down


@kernel
def resample(s: Gin, seat: int, rng: Rng) -> None:
    hidden = s.size[1 - seat] - popcount(s.hand[1 - seat])
    s.hand[1 - seat] |= pick_cards(s.face_down & ~s.hand[seat], hidden, rng)


class Seen(Record):
    """Where there are two of a thing, the observer's comes first."""

    hand: Plane
    unmatched: Plane
    discard_cost: Plane  # with eleven cards: the deadwood left without each, above the least, / 20
    wanted: Plane  # cards elsewhere that would make or lengthen a meld
    top: Plane
    pile: Plane  # 1 for the top card, and less with depth
    taken: Plane
    unseen: Plane
    picked_up: Annotated[Array[Plane], 2]  # and still held
    thrown: Annotated[Array[Plane], 2]
    score: Annotated[Array[f32], 2]  # as a share of the target
    phase: Annotated[Array[f32], VOID + 1]
    to_play: f32
    dealer: f32
    deadwood: f32  # with eleven cards, after the best discard
    low_enough: f32  # to knock
    top_is_wanted: f32
    draws_left: f32
    idle: f32
    voids: f32
    target: f32
    last_deals: f32  # 1 over the deals that remain; 0 without a limit


@kernel
def _weigh_discards(hand: int, choices: int, out: Plane) -> int:
    """Returns the least deadwood that one of them leaves."""
    least, rest = WORST, choices
    while rest:
        left = count(hand ^ rest & -rest)
        out.of[ctz(rest)] = left
        least = min(least, left)
        rest &= rest - 1
    while choices:
        out.of[ctz(choices)] = min((out.of[ctz(choices)] - least) / 20, 1.0)
        choices &= choices - 1
    return least


@kernel
def observe(s: Gin, seat: int, out: Seen) -> None:
    hand = s.hand[seat]
    loose, wanted = unmatched(hand), completing(hand) & ~hand
    deadwood = points(loose)
    if s.size[seat] > HAND:
        deadwood = _weigh_discards(hand, hand & ~s.taken, out.discard_cost)
    write_bits(out.hand.of, 0, hand, CARDS)
    write_bits(out.unmatched.of, 0, loose, CARDS)
    write_bits(out.wanted.of, 0, wanted, CARDS)
    write_bits(out.top.of, 0, top_discard(s), CARDS)
    for i in range(s.piled):
        out.pile.of[s.pile[i]] = 0.5 + 0.5 / (s.piled - i)
    write_bits(out.taken.of, 0, s.taken, CARDS)
    write_bits(out.unseen.of, 0, s.face_down & ~hand, CARDS)
    for place in range(2):
        write_bits(out.picked_up[place].of, 0, s.hand[seat ^ place] & ~s.face_down, CARDS)
        write_bits(out.thrown[place].of, 0, s.thrown[seat ^ place], CARDS)
        out.score[place] = min(s.score[seat ^ place] / s.target, 1.0)
    out.phase[s.phase] = 1.0
    out.to_play = s.turn == seat
    out.dealer = s.deal % 2 != seat
    out.deadwood = deadwood / WORST
    out.low_enough = deadwood <= KNOCK_LIMIT
    out.top_is_wanted = wanted & top_discard(s) != 0
    out.draws_left = (s.stock_size - LAST_CARDS) / CARDS
    out.idle = s.idle / MAX_IDLE
    out.voids = s.voids / MAX_VOIDS
    out.target = s.target / (s.target + 100)
    out.last_deals = 1 / (s.hands - s.deal) if s.hands else 0.0
