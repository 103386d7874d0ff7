import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load

GAME = load("dada", players=2)


def test_the_heuristic_beats_random():
    agents = [make_agent(spec, GAME) for spec in ("heuristic", "random")]
    rng, wins = np.random.default_rng(0), 0
    for number in range(150):
        state, seat = GAME.start(), number % 2
        while (state := state.resolve(rng)).mover != OVER:
            state = state.play(agents[state.mover != seat].choose(state.view(state.mover), rng))
        wins += state.returns()[seat] > 0
    assert wins > 90


@pytest.mark.parametrize(
    ("horses", "die", "move"),
    [
        ("red=5,40 blue=8", 3, "5x8"),
        ("red=5,52 blue=-", 3, "52-55"),
        ("red=5,s2 blue=-", 3, "s2-s3"),
        ("red=5 blue=-", 6, "enter"),
        ("red=28,40 blue=-", 3, "28-31"),  # off Blue's start
        ("red=5,40 blue=41,s1", 3, "5-8"),  # rather than bounce
    ],
)
def test_the_heuristic_sees_the_obvious(horses, die, move):
    view = GAME.start(f"{horses} turn=red die={die}").view(0)
    action = make_agent("heuristic", GAME).choose(view, np.random.default_rng(0))
    assert view.notation(action) == move
