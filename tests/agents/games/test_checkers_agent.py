import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load

GAME = load("checkers")


def wins_against_random(spec, games, position=None):
    rng, wins = np.random.default_rng(0), 0
    agent, rival = make_agent(spec, GAME), make_agent("random", GAME)
    for number in range(games):
        state = GAME.start(position=position)
        seat = state.mover if position else number % 2
        while state.mover != OVER:
            player = agent if state.mover == seat else rival
            state = state.play(player.choose(state.view(state.mover), rng))
        wins += state.returns()[seat] == 1
    return wins


@pytest.mark.parametrize("spec", ["heuristic", "minimax:depth=4"])
def test_beats_random(spec):
    assert wins_against_random(spec, 40) >= 38


def test_search_finishes_a_won_ending():
    assert wins_against_random("minimax:depth=6", 20, "B:WK32:BK1,K2") >= 19


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("B:W19:B10", "10-14"),  # gives nothing away
        ("B:W21:B5,28", "28-32"),  # crowns
        ("B:W14,15,23,29:B10", "10x26"),  # takes the most
    ],
)
def test_heuristic_habits(fen, move):
    view = GAME.start(position=fen).view("BW".index(fen[0]))
    action = make_agent("heuristic", GAME).choose(view, np.random.default_rng(0))
    assert view.notation(action) == move
