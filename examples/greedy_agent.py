"""An agent of one's own: `coffret match yatzy py:examples/greedy_agent.py:Greedy random`."""

import numpy as np

from coffret.rules import Game, View


class Greedy:
    """Plays whatever scores most at once, in one imagined deal."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def choose(self, view: View, rng: np.random.Generator) -> int:
        world = view.sample(rng)
        actions = rng.permutation(view.legal_actions()).tolist()
        return max(actions, key=lambda action: world.play(action).scores()[view.seat])
