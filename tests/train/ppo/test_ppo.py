import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
import torch

from coffret.agents import make_agent
from coffret.agents.shortlist import Shortlist, inputs_read
from coffret.eval import match
from coffret.models.file import read_model
from coffret.rules import CoffretError, load
from coffret.train import train
from coffret.train.learner import Context
from coffret.train.network import ShortlistNetwork
from coffret.train.ppo import PPO
from coffret.train.ppo.settings import PPOSettings

OWN = f"{Path(__file__).parents[3] / 'examples/own_network.py'}:Residual"
QUICK = {"games": 128, "horizon": 16, "minibatches": 4, "evaluation.times": 1}


@pytest.mark.parametrize(
    ("spec", "rival", "steps", "least"),
    [("421:players=3", "random", 30_000, 0.15), ("rummy", "heuristic", 100_000, 0.0)],
)
def test_it_really_learns(tmp_path, spec, rival, steps, least):
    settings = QUICK | {"hidden": 32, "learning_rate": 5e-3, "evaluation.against": rival}
    settings["shortlist"] = spec == "rummy"
    assert train(spec, tmp_path, steps=steps, settings=settings, progress=False).result.mean > least


def test_a_network_of_ones_own_learns_and_plays(tmp_path):
    game, settings = load("yatzy:players=1"), QUICK | {"net": OWN, "evaluation.games": 10}
    report = train(game, tmp_path, steps=20_000, settings=settings, progress=False)
    own, random = match(game, [report.agent, "random"], games=60, seed=0).agents
    assert own.mean_score > 1.25 * random.mean_score
    with pytest.raises(CoffretError, match="name its code too, with net="):
        make_agent(f"policy:path={tmp_path}", game)
    with pytest.raises(CoffretError, match="plays 'yatzy', not mill"):
        make_agent(report.agent, "mill")


@pytest.mark.parametrize("spec", ["mill", "rummy"])
def test_a_run_may_start_from_a_model(tmp_path, spec):
    settings = {"games": 4, "evaluation.games": 0}
    first = train(
        spec, tmp_path / "a", algo="ppo", steps=1, settings=settings | {"hidden": 5}, progress=False
    )
    settings |= {"start": str(first.model), "learning_rate": 0}
    second = train(
        spec, tmp_path / "b", algo="ppo", steps=1, seed=1, settings=settings, progress=False
    )
    assert second.model.read_bytes() == first.model.read_bytes()
    assert read_model(second.model, load(spec)).sizes[1] == 5


def test_past_versions_hold_the_other_seats_and_are_not_learnt_from():
    torch.manual_seed(0)
    settings = PPOSettings(hidden=(4,), shortlist=False, games=8, league_share=1, fixed_share=0)
    learner = PPO(Context(load("421")), settings)
    stand = learner.context.game.num_actions - 1
    learner.network.actor.bias.data[stand] = 50  # the past version always stands
    learner._league.add(learner.network)
    learner.network.actor.bias.data[stand] = -50  # and the present one never does
    offer, outcome, rows, _ = learner._play()
    stood = (offer.moves.gather(1, outcome.picks)[:, 0] == stand).numpy()
    assert stood.sum() > 20 and len(rows) > 20 and not stood[rows].any()


def test_the_league_stays_within_its_size():
    settings = PPOSettings(
        hidden=(4,), shortlist=False, games=8, horizon=4, league_every=1, league_size=3
    )
    learner = PPO(Context(load("421")), settings)
    for _ in range(6):
        learner.round(0)
    biases = [version["critic.bias"].item() for version in learner.state()["league"]]
    assert len(np.unique(biases)) == len(biases) == 3


@pytest.mark.parametrize("spec", ["domino", "421"])
def test_a_cluster_plays_the_same_games(spec):
    def far_away(function, jobs):
        return (function(pickle.loads(pickle.dumps(job))) for job in jobs)

    settings = PPOSettings(hidden=(4,), games=14, horizon=8, jobs=4, league_share=0.4)
    figures, games = [], []
    for cluster in ({}, {"map": far_away, "on_cluster": True}):
        torch.manual_seed(0)
        learner = PPO(Context(load(spec), **cluster), settings)
        figures.append([learner.round(0) for _ in range(3)][-1])
        games.append(learner.state()["games"])
    assert np.array_equal(*games) and figures[1] == pytest.approx(figures[0], abs=1e-4)


def test_a_run_from_before_its_game_had_a_shortlist_goes_on_without_one():
    settings = {"hidden": (4,), "games": 4, "horizon": 4}
    old = PPO(Context(load("421")), PPOSettings(**settings, shortlist=False))
    resumed = PPO(Context(load("421")), PPOSettings(**settings))
    old.round(0)
    resumed.restore(copy.deepcopy(old.state()))
    assert resumed.round(0) == old.round(0)


@pytest.mark.parametrize("optimiser", ["adam", "soap"])
def test_a_run_goes_on_when_its_shortlist_has_gained_features(optimiser):
    game = load("rami")
    settings = PPOSettings(hidden=(4,), games=4, horizon=8, optimiser=optimiser)
    resumed = PPO(Context(game), settings)
    earlier = ShortlistNetwork(Shortlist(shared=49, each=32), (4,))
    stepper = type(resumed._optimiser)(earlier.parameters(), weight_decay=0.0)
    sum(part.sum() for part in earlier.parameters()).backward()
    stepper.step()
    saved = {"network": earlier.state_dict(), "optimiser": stepper.state_dict()}
    resumed.restore(resumed.state() | saved)
    kept = resumed.network.trunk[0].weight[:, inputs_read(game, 81)]
    assert torch.equal(kept, earlier.trunk[0].weight)
    assert np.isfinite(resumed.round(0)["value_error"])
