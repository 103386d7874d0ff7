import numpy as np

from coffret.agents import make_agent
from coffret.rules import load


def test_the_heuristic_pretends_to_no_lucky_numbers():
    game, rng = load("lotto_645"), np.random.default_rng(0)
    agent, view = make_agent("heuristic", game), game.start().view(0)
    assert {value for _, value in agent.analyse(view, rng)} == {0}
    assert len({agent.choose(view, rng) for _ in range(400)}) == 45
