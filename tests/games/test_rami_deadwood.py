"""The network's count of loose cards, beside one made by trying every meld."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

from coffret.games.rami.ai.deadwood import Deadwood, encode_deadwood
from coffret.games.rami.bags import JOKER, Bag, put
from coffret.rules.jit import engine, native

RUNS = [
    {13 * suit + place % 13 for place in range(low, low + size)}
    for suit in range(4)
    for size in range(3, 8)
    for low in range(15 - size)
]
SETS = [
    set(cards)
    for rank in range(13)
    for n in (3, 4)
    for cards in combinations(range(rank, 52, 13), n)
]


@engine
def encode(hand: Bag, unseen: Bag, fits: int, out: Deadwood) -> None:
    encode_deadwood(hand, unseen, fits, out)


def bag(cards):
    made = Bag()
    for card in cards:
        put(made, 1 << card)
    return made


def features(hand, unseen=(), fits=()):
    native(encode)(bag(hand), bag(unseen), sum(1 << card for card in fits), out := Deadwood())
    return out


@cache
def fewest_loose(cards, jokers, fits):
    if not cards:
        return 0
    best = (cards[0] not in fits) + fewest_loose(cards[1:], jokers, fits)
    for meld in (meld for meld in RUNS + SETS if cards[0] in meld):
        held = meld & set(cards)
        if (wild := len(meld - held)) <= min(jokers, 1):
            rest = list(cards)
            for card in held:
                rest.remove(card)
            best = min(best, fewest_loose(tuple(rest), jokers - wild, fits))
    return best


@pytest.mark.parametrize("jokers", range(3))
def test_it_finds_the_fewest_loose_cards(jokers):
    rng = np.random.default_rng(jokers)
    for _ in range(150):
        ranks = (rng.integers(13) + np.arange(rng.integers(3, 9))) % 13
        pack = [13 * suit + int(rank) for suit in range(4) for rank in ranks]
        cards = tuple(sorted(rng.permutation(2 * pack)[: 13 - jokers].tolist()))
        fits = frozenset(rng.choice(pack, rng.integers(3)).tolist())
        found = features([*cards, *[JOKER] * jokers], fits=fits)
        assert 4 * found.loose == fewest_loose(cards, jokers, fits), (cards, fits)


def test_it_counts_the_draws_that_go_out():
    ace, queen, king = 0, 11, 12
    waiting = features([17, 18, 19, queen, king, 30], unseen=[ace, 10, 45, 46])
    assert (4 * waiting.loose, waiting.next_out) == (3, 8 * 2 / 4)
