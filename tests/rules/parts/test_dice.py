from collections import Counter
from itertools import product

import pytest

from coffret.rules.kit import Sketch
from coffret.rules.parts import dice
from coffret.rules.parts.faces import PIPS


@pytest.mark.parametrize("size", range(6))
def test_ways_count_the_ordered_throws(size):
    counted = Counter(map(dice.hand_of, product(range(1, 7), repeat=size)))
    assert counted == {hand: dice.WAYS[hand] for hand in range(*dice.FIRST[size : size + 2])}


def test_hands_split_and_join():
    for hand in range(dice.HANDS):
        for part in dice.PARTS[hand, : dice.PART_COUNT[hand]]:
            rest = dice.without(hand, part)
            assert dice.contains(hand, part) and not dice.contains(part, hand)
            assert dice.hand_of(dice.FACES[part] + dice.FACES[rest]) == hand
            assert dice.together(part, rest) == hand


def test_text():
    assert all(PIPS.read(PIPS.write(hand)) == hand for hand in range(dice.HANDS))
    assert PIPS.read("5,3-3") == dice.hand_of([3, 3, 5])
    assert [PIPS.read(text) for text in ("7", "0", "111111", "x", "²")] == [None] * 5


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_its_pips(face):
    out = Sketch()
    dice.draw_die(out, 0, 0, face)
    assert str(out).count("●") == face
