import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load

GAME = load("yahtzee", players=1)


def test_the_heuristic_scores_like_an_amateur():
    agent, rng, total = make_agent("heuristic", GAME), np.random.default_rng(0), 0
    for _ in range(100):
        state = GAME.start()
        while (state := state.resolve(rng)).mover != OVER:
            state = state.play(agent.choose(state.view(0), rng))
        total += state.scores()[0]
    assert total / 100 > 215


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ("p1= dice=22222", "yahtzee"),
        ("p1= dice=23456", "large straight"),
        ("p1= dice=12666", "keep 6 6 6"),
        ("p1=yahtzee:50,twos:4 dice=22222", "large straight"),
    ],
)
def test_the_heuristic_sees_the_obvious(position, move):
    view = GAME.start(position).view(0)
    action = make_agent("heuristic", GAME).choose(view, np.random.default_rng(0))
    assert view.notation(action) == move
