import copy
import gc
import pickle
import subprocess
import sys

import numpy as np
import pytest
import torch

from coffret.agents.policy import Policy
from coffret.models import Layer, Model, write_model
from coffret.rules import OVER, CoffretError, load
from coffret.train.ppo import ActorCritic

MILL = load("mill")


def saved_network(game, path, hidden=(16,)):
    generator = torch.Generator().manual_seed(0)
    network = ActorCritic(game, hidden, generator)
    for array in network.parameters():
        torch.nn.init.normal_(array, std=0.2, generator=generator)
    write_model(network.export(game), path)
    return network


@pytest.fixture
def path(tmp_path):
    saved_network(MILL, tmp_path / "model.safetensors")
    return str(tmp_path / "model.safetensors")


@pytest.mark.parametrize(
    ("spec", "hidden"), [("mill", (7,)), ("yatzy", (64, 33)), ("rummy:hands=1", (40, 17, 24))]
)
def test_probabilities_and_choices_are_those_of_torch(path, spec, hidden):
    game, rng = load(spec), np.random.default_rng(0)
    network = saved_network(game, path, hidden)
    policy, state = Policy(game, path), game.start().resolve(rng)
    while state.mover != OVER:
        view = state.view(state.mover)
        with torch.no_grad():
            units = torch.from_numpy(view.observation())
            for layer in network.trunk:
                units = layer(units).relu()
            expected = np.zeros(game.num_actions)
            expected[view.legal_actions()] = (
                network.actor(units)[view.legal_actions()].softmax(0).numpy()
            )
        actions, shares = zip(*policy.analyse(view, rng), strict=True)
        assert sorted(actions) == view.legal_actions()
        assert shares == pytest.approx(expected[list(actions)], abs=1e-5)
        assert policy.choose(view, rng) == actions[0] == expected.argmax()
        state = state.play(rng.choice(actions)).resolve(rng)


def test_it_plays_the_distribution_that_the_learner_trains(path):
    network, start = saved_network(MILL, path), MILL.start()
    views = [state.view(state.mover) for state in (start.play("a1"), start.play("a1").play("d2"))]
    masks = np.array([np.isin(range(MILL.num_actions), view.legal_actions()) for view in views])
    observations = np.array([view.observation() for view in views])
    offered, logs, _ = network(torch.from_numpy(observations), torch.from_numpy(masks))
    for view, shares in zip(views, logs.exp().tolist(), strict=True):
        played = dict(Policy(MILL, path).analyse(view, np.random.default_rng(0)))
        assert shares == pytest.approx([played.get(a, 0) for a in offered.tolist()], abs=1e-5)


def test_playing_never_imports_torch(path):
    script = f"""
import sys, numpy
from coffret.agents.policy import Policy
from coffret.rules import load
game = load("mill")
Policy(game, {path!r}).choose(game.start().view(0), numpy.random.default_rng(0))
print("torch" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_copies_outlive_the_original(path):
    policy, view, rng = Policy(MILL, path), MILL.start().view(0), np.random.default_rng(0)
    expected = policy.analyse(view, rng)
    copies = copy.deepcopy(policy), pickle.loads(pickle.dumps(policy))
    del policy
    gc.collect()
    assert [twin.analyse(view, rng) for twin in copies] == [expected, expected]


def test_no_path_says_how_to_get_a_model():
    with pytest.raises(CoffretError, match="no model ships for mill: run coffret train mill"):
        Policy(MILL, None)


def test_another_game_is_refused(path):
    with pytest.raises(CoffretError, match="plays 'mill', not yatzy"):
        Policy(load("yatzy"), path)


def test_finite_weights_that_overflow_are_refused(path):
    shapes = [(4, *MILL.observation_shape), (MILL.num_actions, 4)]
    layers = [Layer(np.full(s, 1e30, np.float32), np.full(s[0], 1e30, np.float32)) for s in shapes]
    write_model(Model.of(MILL, layers), path)
    with pytest.raises(CoffretError, match="overflow"):
        Policy(MILL, path).choose(MILL.start().view(0), np.random.default_rng(0))
