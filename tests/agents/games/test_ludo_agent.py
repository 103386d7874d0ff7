import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load

GAME = load("ludo", players=2)


def test_the_heuristic_beats_random():
    agents = [make_agent(spec, GAME) for spec in ("heuristic", "random")]
    rng, wins = np.random.default_rng(0), 0
    for number in range(100):
        state, seat = GAME.start(), number % 2
        while (state := state.resolve(rng)).mover != OVER:
            state = state.play(agents[state.mover != seat].choose(state.view(state.mover), rng))
        wins += state.returns()[seat] > 0
    assert wins > 65


@pytest.mark.parametrize(
    ("pieces", "move"),
    [
        ("red=5,30 blue=8", "5x8"),
        ("red=5,38 blue=-", "38-h2"),
        ("red=20,30 blue=-", "20-23"),  # off Blue's start
        ("red=5,22 blue=24", "5-8"),  # not in front of Blue
    ],
)
def test_the_heuristic_sees_the_obvious(pieces, move):
    view = GAME.start(f"{pieces} turn=red die=3").view(0)
    assert (
        view.notation(make_agent("heuristic", GAME).choose(view, np.random.default_rng(0))) == move
    )
