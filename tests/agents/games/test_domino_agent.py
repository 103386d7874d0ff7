import numpy as np

from coffret.agents import make_agent
from coffret.rules import OVER, load


def choice(position):
    game = load("domino")
    view = game.start(position).view(0)
    return view.notation(make_agent("heuristic", game).choose(view, np.random.default_rng(0)))


def test_it_sheds_the_heavy_tile():
    assert choice("hands=6-5,1-0/2-2,3-2 line=1-4,4-6") == "6-5 right"


def test_it_leaves_the_number_that_the_next_player_lacks():
    assert choice("hands=4-3,0-0/2-2,5-2,1-0 line=3-6,6-4 lacks=-/3:3") == "4-3 right"
    assert choice("hands=4-3,0-0/2-2,5-2,1-0 line=3-6,6-4 lacks=-/4:3") == "4-3 left"


def test_it_beats_random():
    game, rng, wins = load("domino"), np.random.default_rng(0), 0
    agents = make_agent("heuristic", game), make_agent("random", game)
    for seat in (0, 1) * 25:
        state = game.start().resolve(rng)
        while state.mover != OVER:
            action = agents[state.mover != seat].choose(state.view(state.mover), rng)
            state = state.play(action).resolve(rng)
        wins += state.returns()[seat] == 1
    assert wins >= 35
