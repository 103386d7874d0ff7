import numpy as np
import pytest

from coffret.envs.batch import Batch
from coffret.rules import OVER, IllegalMove, catalogue, load


def any_legal(batch, rng):
    return (batch.masks * (1 + rng.random(batch.masks.shape))).argmax(1)


def test_it_follows_the_public_rules_through_several_games():
    game, rng = load("mill"), np.random.default_rng(0)
    batch, states, finished = Batch(game, 3, rng), [game.start()] * 3, 0
    while finished < 8:
        actions = any_legal(batch, rng)
        for i, state in enumerate(states):
            assert batch.seats[i] == state.mover
            assert np.flatnonzero(batch.masks[i]).tolist() == state.legal_actions()
            assert np.array_equal(batch.observations[i], state.view(state.mover).observation())
        batch.step(actions)
        for i, state in enumerate(states):
            state = state.play(actions[i])
            while len(state.legal_actions()) == 1:
                state = state.play(state.legal_actions()[0])
            assert batch.ended[i] == (state.mover == OVER)
            assert np.sign(batch.rewards[i]).tolist() == state.returns()
            finished += batch.ended[i]
            states[i] = game.start() if batch.ended[i] else state


@pytest.mark.parametrize("spec", [*catalogue(), "yatzy:players=1", "rummy:players=6"])
def test_each_game_rests_on_a_real_decision(spec):
    game, rng = load(spec), np.random.default_rng(0)
    batch = Batch(game, 4, rng)
    for _ in range(500):
        assert (batch.masks.sum(1) > 1).all()
        assert ((batch.seats >= 0) & (batch.seats < game.players)).all()
        batch.step(any_legal(batch, rng))
        assert game.players == 1 or np.allclose(batch.rewards.sum(1), 0)


@pytest.mark.parametrize("players", [1, 3])
def test_rewards_add_up_to_the_lead_and_the_place(players):
    game, rng = load("yatzy", players=players), np.random.default_rng(0)
    batch, total = Batch(game, 1, rng), np.zeros(players)
    for _ in range(3):
        total[:] = 0
        while True:
            batch.step(any_legal(batch, rng))
            total += batch.rewards[0]
            if batch.ended[0]:
                break
        margins = batch.scores[0][:, None] - batch.scores[0]
        expected = batch.scores[0] / game._rules.scale
        if players > 1:
            expected = (margins / game._rules.scale + np.sign(margins)).sum(1) / (players - 1)
        assert total == pytest.approx(expected)


def test_the_seed_fixes_the_deals_and_each_game_has_its_own():
    first, again, other = (
        Batch(load("rummy"), 4, np.random.default_rng(seed)).observations for seed in (0, 0, 1)
    )
    assert np.array_equal(first, again)
    assert len(np.unique(np.concatenate([first, other]), axis=0)) == 8


def test_an_illegal_action_never_reaches_a_kernel():
    batch = Batch(load("mill"), 1, np.random.default_rng(0))
    for actions in ([-1], [10**6], [batch.masks[0].argmin()], [0, 0]):
        with pytest.raises(IllegalMove):
            batch.step(np.array(actions))
