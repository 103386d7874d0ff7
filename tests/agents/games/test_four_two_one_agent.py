import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load

GAME = load("421")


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
    assert wins >= 55


@pytest.mark.parametrize(
    ("fields", "move"),
    [
        ("dice=421", "stand"),
        ("dice=666", "stand"),
        ("dice=311", "keep 1 1"),  # any third die makes a fair hand
        ("hands=111,- dice=642", "keep 4 2"),
        ("hands=332,- dice=221", "keep 1"),
    ],
)
def test_plain_choices(fields, move):
    assert choices(f"tokens=10,11 {fields}") == [move]
