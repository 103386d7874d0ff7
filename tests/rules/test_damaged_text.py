"""Seeded damage to each game's positions and moves gives a result or one line, never a crash."""

import random

import numpy as np
import pytest

from coffret.rules import CHANCE, OVER, BadPosition, IllegalMove, catalogue, load
from coffret.rules.core.game import MAX_POSITION
from coffret.rules.core.state import MAX_MOVE_TEXT

from ..option_sets import option_sets


def random_line(state, rng, limit):
    line = [state]
    while line[-1].mover != OVER and len(line) < limit:
        line.append(line[-1].play(rng.choice(line[-1].legal_actions())))
    return line


def some_states(name, rng, count):
    """Half under the default options, and half under the others."""
    usual, *others = (
        random_line(load(name, **options).start(), rng, 300 if options else 3000)
        for options in option_sets(name)
    )
    return [rng.choice(rng.choice(others) if others and i % 2 else usual) for i in range(count)]


def random_turn(state, rng):
    """A chance outcome, or some of a seat's next actions."""
    mover, texts = state.mover, []
    while not texts or (state.mover == mover != CHANCE and state.mid_turn and rng.random() < 0.5):
        action = rng.choice(state.legal_actions())
        texts.append(state.notation(action))
        state = state.play(action)
    return state.game._rules.join(texts)


def mangled(text, rng, longest):
    alphabet = text + "0123456789 -,/=:x*()²é\0"
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        extra = rng.choice(["", rng.choice(alphabet), rng.choice(alphabet), text[at : at + 6]])
        if rng.random() < 0.03:
            extra = "9" * 30
        elif extra and rng.random() < 0.01:  # up to the limit, where a slow parser would hang
            extra *= (longest - len(text)) // len(extra)
        text = text[:at] + extra + text[at + rng.randint(0, 2) :]
    return text


def is_one_line(error):
    return "\n" not in str(error) and len(str(error)) < 1000


@pytest.mark.parametrize("name", catalogue())
def test_a_mangled_position_is_refused_in_one_line_or_playable(name):
    rng, refused = random.Random(1), 0
    for source in some_states(name, rng, 1500):
        game = source.game
        try:
            state = game.start(mangled(source.position, rng, MAX_POSITION))
        except BadPosition as error:
            assert is_one_line(error)
            refused += 1
            continue
        assert game.start(state.position).position == state.position
        last = random_line(state, rng, 30)[-1]
        assert game.start(last.position).position == last.position
        assert np.abs(state.view(0).observation()).max() <= 1
        assert str(state.view(0))
    assert refused > 100


@pytest.mark.parametrize("name", catalogue())
def test_a_mangled_move_is_refused_in_one_line_or_played(name):
    rng, refused = random.Random(2), 0
    for state in some_states(name, rng, 1000):
        if state.mover == OVER:
            continue
        text = mangled(random_turn(state, rng), rng, MAX_MOVE_TEXT)
        try:
            assert state.play(text, rng.choice(["en", "fr"])) != state
        except IllegalMove as error:
            assert is_one_line(error)
            refused += 1
    assert refused > 100
