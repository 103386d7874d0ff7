"""`copy=False`, int8, lists of actions and `step_async` all play the default's games."""

import copy

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from coffret.envs import VectorGameEnv
from coffret.rules import CoffretError, catalogue

LEAN = {"copy": False, "dtype": "int8", "legal": "list"}


def draw(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=1)


def rounded(observations):
    return np.rint(127 * observations).astype(np.int8)


@pytest.mark.parametrize("name", catalogue())
def test_lean_steps_say_what_the_defaults_do(name):
    pair = [VectorGameEnv(name, 4, autoreset_mode="same_step", **kind) for kind in ({}, LEAN)]
    (usual, info), (lean, listed) = (envs.reset(seed=0) for envs in pair)
    rng = np.random.default_rng(0)
    for _ in range(120):
        assert np.array_equal(lean, rounded(usual)) and lean in pair[1].observation_space
        for mask, row, count in zip(
            info["action_mask"], listed["legal_actions"], listed["num_legal"], strict=True
        ):
            assert sorted(row[:count]) == np.flatnonzero(mask).tolist()
            assert (row[count:] == -1).all()
        assert np.array_equal(pair[1].action_masks(), info["action_mask"])
        actions = draw(info["action_mask"], rng)
        (usual, *paid, info), (lean, *same, listed) = (envs.step(actions) for envs in pair)
        assert np.array_equal(paid, same)
        for row in np.flatnonzero(paid[1]):
            assert np.array_equal(listed["final_obs"][row], rounded(info["final_obs"][row]))


def test_only_the_large_arrays_are_reused_and_scribbling_on_them_does_no_harm():
    envs, usual = VectorGameEnv("chess", 3, **LEAN), VectorGameEnv("chess", 3, dtype=np.int8)
    observations, info = envs.reset(seed=0)
    actions = info["legal_actions"][:, 0].copy()
    observations[:], info["legal_actions"][:] = 5, 5
    usual.reset(seed=0)
    first = envs.step(actions)
    assert first[0] is observations and np.array_equal(first[0], usual.step(actions)[0])
    second = envs.step(first[4]["legal_actions"][:, 0])
    assert not any(np.shares_memory(a, b) for a, b in zip(first[1:4], second[1:4], strict=True))


@pytest.mark.parametrize("action", [-1, 1 << 16, (1 << 16) - 1])
def test_padding_and_large_numbers_are_no_actions(action):
    envs = VectorGameEnv("mill", 1, on_illegal="raise", **LEAN)
    envs.reset(seed=0)
    with pytest.raises(CoffretError, match="is not legal"):
        envs.step([action])


def test_lists_widen_while_an_opponent_is_being_asked():
    class Recorder:
        def choose_batch(self, observations, masks, rng):
            self.seen = observations, masks
            return masks.argmax(axis=1)

    position, rival = "k7/8/8/4Q3/8/2Q5/8/K7 w - - 0 1", Recorder()
    envs = VectorGameEnv(
        "chess", 2, opponent=rival, seat=1, position=position, observation="planes", **LEAN
    )
    observations, _ = envs.reset(seed=0)
    legal = envs.game.start(position).legal_actions()
    assert len(legal) > 32 and np.flatnonzero(rival.seen[1][1]).tolist() == legal
    assert rival.seen[0].dtype == observations.dtype == np.int8
    assert rival.seen[0].shape == observations.shape == (2, 32, 8, 8)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_step_in_two_halves_is_the_same_step(threads):
    whole, halves = (
        VectorGameEnv("ludo", 70, opponent="heuristic", threads=n) for n in (1, threads)
    )
    rng = np.random.default_rng(0)
    whole.reset(seed=0), halves.reset(seed=0)
    for _ in range(30):
        halves.step_async(actions := draw(whole.action_masks(), rng))
        expected, actions[:] = whole.step(actions), -1
        assert data_equivalence(halves.step_wait(), expected, exact=True)
    halves.close()


def test_calls_out_of_order_are_refused_and_spoil_nothing():
    envs = VectorGameEnv("mill", 2)
    envs.reset(seed=0)
    with pytest.raises(gym.error.NoAsyncCallError):
        envs.step_wait()
    envs.step_async([0, 1])
    calls = [envs.reset, envs.action_masks, envs.clone_state, lambda: copy.deepcopy(envs)]
    for call in [*calls, lambda: envs.step([2, 3]), lambda: envs.step_async([2, 3])]:
        with pytest.raises(gym.error.AlreadyPendingCallError, match="call step_wait"):
            call()
    assert envs.step_wait()[4]["action_mask"].sum() == 2 * 22
    assert copy.deepcopy(envs).action_masks().sum() == 2 * 22


@pytest.mark.parametrize("wrong", [{"dtype": "float16"}, {"legal": "bits"}, {"copy": "no"}])
def test_bad_arguments_are_named(wrong):
    with pytest.raises(CoffretError, match=next(iter(wrong))):
        VectorGameEnv("mill", 2, **wrong)
