import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load


@pytest.mark.parametrize(("forced", "least"), [(False, 210), (True, 125)])
def test_the_heuristic_scores_like_an_amateur(forced, least):
    game, rng, total = load("yatzy", players=1, forced=forced), np.random.default_rng(0), 0
    agent = make_agent("heuristic", game)
    for _ in range(100):
        state = game.start()
        while (state := state.resolve(rng)).mover != OVER:
            state = state.play(agent.choose(state.view(0), rng))
        total += state.scores()[0]
    assert total / 100 > least


@pytest.mark.parametrize(
    ("dice", "move"), [("22222", "yatzy"), ("23456", "large straight"), ("12666", "keep 6 6 6")]
)
def test_the_heuristic_sees_the_obvious(dice, move):
    game = load("yatzy", players=1)
    view = game.start().play(dice).view(0)
    assert (
        view.notation(make_agent("heuristic", game).choose(view, np.random.default_rng(0))) == move
    )
