import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load


@pytest.mark.parametrize("spec", ["mikado", "mikado:steadiness=50"])
def test_the_heuristic_beats_random_from_the_second_seat(spec):
    game, rng, wins = load(spec), np.random.default_rng(0), 0
    agents = [make_agent("random", game), make_agent("heuristic", game)]
    for _ in range(30):
        state = game.start()
        while (state := state.resolve(rng)).mover != OVER:
            state = state.play(agents[state.mover].choose(state.view(state.mover), rng))
        wins += state.returns()[1] > 0
    assert wins >= 28
