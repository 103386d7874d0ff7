from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.eval import match
from coffret.models.catalogue import shipped_model
from coffret.models.forward import forward_batch
from coffret.rules import CoffretError, load
from coffret.train import train
from coffret.train.checkpoint import read_checkpoint, write_checkpoint
from coffret.train.learner import Context
from coffret.train.td import LEARNER
from coffret.train.td.learner import Td

SMALL = Td.Settings(hidden=(16,), jobs=3, positions=50, replay=400, updates=3, batch=16)


class HoldAt20:
    """Pig's well-known rule of thumb."""

    def choose(self, view, rng):
        return int(view._known._record.at_risk >= 20)


def trained(game, out, steps, **settings):
    settings = {"evaluation.games": 0, **settings}
    return train(game, out, algo="td", steps=steps, seed=1, settings=settings, progress=False)


def weights(learner):
    return b"".join(array.tobytes() for layer in learner.export().layers for array in layer)


def test_it_learns_pig_from_the_observation(pig, tmp_path):
    report = trained(pig, tmp_path, 60_000, hidden=[32, 32], learning_rate=0.01)
    assert match(pig, [report.agent, "random"], games=600, seed=1).agents[0].mean_return > 0.3
    assert match(pig, [report.agent, HoldAt20()], games=600, seed=1).agents[0].mean_return > 0
    # With a rival about to win, only rolling on is of any use.
    view = pig.start("a=0 b=28 turn=0 risk=21 rolling=0").view(0)
    for spec in (report.agent, report.agent.replace("policy", "mcts", 1)):
        assert make_agent(spec, pig).choose(view, np.random.default_rng(0)) == 0


def test_it_beats_the_heuristic_at_yatzy(tmp_path):
    report = trained("yatzy", tmp_path, 12_000, hidden=[64], positions=150, learning_rate=0.01)
    assert match("yatzy", [report.agent, "heuristic"], games=200, seed=1).agents[0].mean_return > 0


def test_threads_do_not_change_a_run(pig):
    with ThreadPoolExecutor(2) as pool:
        learners = [Td(Context(pig, seed=3, map=mapper), SMALL) for mapper in (map, pool.map)]
        for learner in learners * 3:
            learner.round(0.0)
    assert weights(learners[0]) == weights(learners[1])


@pytest.mark.parametrize("before", [1, 4])  # with the replay part full, then wrapped round
@pytest.mark.parametrize("optimiser", ["adam", "soap"])
def test_a_resumed_run_equals_an_unbroken_one(before, optimiser, tmp_path):
    settings = replace(SMALL, optimiser=optimiser)
    unbroken, resumed = (Td(Context(load("ludo"), seed=seed), settings) for seed in (1, 2))
    for _ in range(before):
        unbroken.round(0.0)
    write_checkpoint(unbroken.state(), tmp_path / "saved")
    resumed.restore(read_checkpoint(tmp_path / "saved"))
    for learner in [unbroken, resumed] * 2:
        learner.round(0.5)
    assert weights(resumed) == weights(unbroken)


def test_backgammon_is_learnt_without_the_cube_and_serves_matches():
    learner = Td(Context(load("backgammon:target=5")), replace(SMALL, jobs=1, positions=5))
    learner.round(0.0)
    for spec in ("backgammon", "backgammon:cube=true", "backgammon:target=11"):
        learner.export().check_serves(load(spec))


def test_unsuitable_games_and_settings_are_refused(pig):
    with pytest.raises(CoffretError, match=r"has secrets.*use ppo"):
        Td(Context(load("liar_dice")), SMALL)
    with pytest.raises(CoffretError, match="hidden"):
        Td(Context(pig), replace(SMALL, hidden=()))
    with pytest.raises(CoffretError, match="lower jobs or positions"):
        Td(Context(pig), replace(SMALL, jobs=4096, positions=200_000))


def test_it_starts_from_a_models_weights():
    game, path = load("ludo"), str(Path(__file__).parents[2] / "models/shipped/ludo")
    begun = LEARNER(Context(game), LEARNER.Settings(start=path, replay=100)).export()
    for ours, shipped in zip(begun.layers, shipped_model(game).layers, strict=True):
        assert (ours.weight == shipped.weight).all() and (ours.bias == shipped.bias).all()


def test_a_starting_model_is_widened_without_changing_its_values():
    game, path = load("ludo"), str(Path(__file__).parents[2] / "models/shipped/ludo")
    shipped = shipped_model(game)
    hidden = tuple(width + 5 for width in shipped.sizes[1:-1])
    wider = LEARNER(Context(game), LEARNER.Settings(start=path, hidden=hidden, replay=100)).export()
    inputs = np.random.default_rng(0).random((8, shipped.sizes[0]), np.float32)
    assert tuple(wider.sizes[1:-1]) == hidden
    assert forward_batch(wider, inputs) == pytest.approx(forward_batch(shipped, inputs), abs=1e-4)
