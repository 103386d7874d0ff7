import numpy as np

from coffret.agents import make_agent
from coffret.rules import load


def test_it_prefers_no_slot():
    game, rng = load("old_maid"), np.random.default_rng(0)
    agent, view = make_agent("heuristic", game), game.start("hands=7h,2s/7d,2c,Js").view(0)
    assert len({value for _, value in agent.analyse(view, rng)}) == 1
    assert {agent.choose(view, rng) for _ in range(40)} == {0, 1, 2}
