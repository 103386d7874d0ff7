import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load

GAME = load("poker_dice")


def choices(position, times=1):
    state, agent = GAME.start(position=position), make_agent("heuristic", GAME)
    view, rng = state.view(state.mover), np.random.default_rng(0)
    return [view.notation(agent.choose(view, rng)) for _ in range(times)]


def test_the_heuristic_beats_random():
    agents = [make_agent(spec, GAME) for spec in ("heuristic", "random")]
    rng, wins = np.random.default_rng(0), 0
    for number in range(100):
        state, seat = GAME.start().resolve(rng), number % 2
        while state.mover != OVER:
            action = agents[state.mover != seat].choose(state.view(state.mover), rng)
            state = state.play(action).resolve(rng)
        wins += state.returns()[seat] > 0
    assert wins >= 80


@pytest.mark.parametrize(
    ("fields", "move"),
    [
        ("dice=AAAKK", "stand"),
        ("hands=AAKQ9,- dice=TT99J", "stand"),
        ("hands=QQQQ9,- dice=KKK99", "keep K K K"),
    ],
)
def test_plain_choices(fields, move):
    assert choices(f"points=0,0 {fields}") == [move]
