import copy
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from coffret.agents import make_agent
from coffret.envs import GameEnv, IllegalActionWarning, env_id
from coffret.rules import CoffretError, IllegalMove, catalogue, load

MILL = "coffret/Mill-v0"
# The side to move wins with g4-g1 and any capture.
WINS = ["white=a1,d1,g4 black=b2,d6,c5 turn=white", "black=a1,d1,g4 white=b2,d6,c5 turn=black"]


def run(env, steps):
    """Play the lowest and highest legal actions by turns, resetting as needed."""
    seen = []
    for step in range(steps):
        seen.append(env.step(np.flatnonzero(env.action_masks())[-(step % 2)]))
        if seen[-1][2] or seen[-1][3]:
            seen.append(env.reset())
    return seen


def same(first, second):
    return data_equivalence(first, second, exact=True)


@pytest.mark.parametrize("game", catalogue())
def test_the_checker_passes_without_warnings(game):
    env = gym.make(env_id(game))
    assert env.spec.version == load(game).version
    check_env(env)


@pytest.mark.parametrize("game", catalogue())
def test_an_episode_keeps_the_contract(game):
    env, rng = gym.make(env_id(game), seat="random"), np.random.default_rng(0)
    observation, info = env.reset(seed=0, options={"unknown": 1})
    seat, reward, done = info["seat"], 0.0, False
    while not done:
        mask = info["action_mask"]
        assert observation in env.observation_space and reward == 0 and info["seat"] == seat
        assert mask.dtype == np.int8 and list(np.flatnonzero(mask)) == env.state.legal_actions()
        observation, reward, terminated, truncated, info = env.step(rng.choice(mask.nonzero()[0]))
        assert type(terminated) is type(truncated) is bool
        done = terminated or truncated
    assert reward == env.state.returns()[seat] and not info["action_mask"].any()


def test_importing_registers_all_games_and_imports_none():
    code = (
        "import sys, gymnasium as gym, coffret.envs\n"
        "print([m for m in sys.modules if '.games.' in m], gym.spec('coffret/Chess-v0').name)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[] Chess\n"
    assert gym.make(f"coffret.envs:{MILL}").game.name == "mill"


@pytest.mark.parametrize("opponent", ["random", "self"])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_winning_move_pays_its_own_seat(seat, opponent):
    env = gym.make(MILL, seat=seat, opponent=opponent)
    env.reset(options={"position": WINS[seat]})
    _, reward, terminated, truncated, info = env.step("g4-g1xb2")
    assert (reward, terminated, truncated) == (1, True, False)
    assert info["returns"][seat] == 1 and info["returns"][1 - seat] == -1


def test_self_play_hands_over_each_seat_with_its_own_observation():
    env = gym.make(MILL, opponent="self")
    assert env.reset()[1]["seat"] == 0
    observation, *_, info = env.step(0)
    assert info["seat"] == 1 and same(observation, env.state.view(1).observation())


def test_an_illegal_action_forfeits_and_warns_once():
    env = gym.make(MILL, seat=1)
    env.reset(seed=0)
    with pytest.warns(IllegalActionWarning, match="action_mask"):
        _, *ending, info = env.step(env.action_space.n - 1)
    assert ending == [-1, True, False] and info["illegal_action"]
    assert list(info["returns"]) == [1, -1]
    env.reset()
    assert env.step(-5)[4]["illegal_action"]


def test_the_strict_mode_raises_and_changes_nothing():
    env = gym.make(MILL, on_illegal="raise")
    env.reset()
    for action in (10**30, None, 0.5, "z9"):
        with pytest.raises(IllegalMove):
            env.step(action)
    assert not env.step(0)[2]


def test_the_call_order_is_checked():
    env = gym.make(MILL, render_mode="ansi")
    for call in (lambda: env.step(0), env.action_masks, env.render):
        with pytest.raises(gym.error.ResetNeeded):
            call()
    env.reset(options={"position": WINS[0]})
    env.step("g4-g1xb2")
    assert env.render() == f"{env.state.view(0)}\n"
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    env.close()
    env.close()


def test_the_seed_fixes_dice_and_opponent_and_options_survive_resets():
    def episodes(seed):
        env = gym.make("coffret/Yatzy-v0", players=3)
        seen = [env.reset(seed=seed), *run(env, 120)]
        assert len(env.state.scores()) == 3
        return seen

    assert same(episodes(0), episodes(0)) and not same(episodes(0), episodes(1))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_the_position_and_the_future(clone):
    env = gym.make("coffret/Yatzy-v0", opponent="heuristic")
    env.reset(seed=0)
    run(env, 5)
    twin = clone(env)
    assert same(run(env, 60), run(twin, 60))


def test_what_is_returned_is_the_callers_to_change():
    env = gym.make(MILL)
    observation, info = env.reset()
    observation[:], info["action_mask"][:] = 7, 0
    assert env.action_masks().sum() == 24 and env.view.observation().max() <= 1


class Lucky:
    """Wins from WINS[0] at once in its first games, and then stops trying."""

    def __init__(self, wins):
        self.wins, self.games = wins, 0

    def new_game(self):
        self.games += 1

    def choose(self, view, rng):
        actions = view.legal_actions()
        named = {view.notation(action): action for action in actions}
        return named.get("g4-g1" if self.games <= self.wins else "g4-g7", actions[0])


def test_a_game_that_ends_before_the_learner_acts_is_dealt_again():
    env = GameEnv("mill", opponent=(agent := Lucky(3)), seat=1)
    assert env.reset(options={"position": WINS[0]})[1]["action_mask"].any() and agent.games == 4
    with pytest.raises(CoffretError, match="1000 games in a row"):
        GameEnv("mill", opponent=Lucky(1000), seat=1).reset(options={"position": WINS[0]})


def test_a_users_game_works_and_its_cap_truncates(tmp_path):
    source = "from coffret.rules.games.mill import Mill\nclass Short(Mill):\n    max_turns = 4\n"
    (tmp_path / "short.py").write_text(source)
    game = load(f"py:{tmp_path / 'short.py'}:Short")
    env = GameEnv(game, opponent=make_agent("random", game))
    env.reset(seed=0)
    assert run(env, 2)[1][2:4] == (False, True)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"opponent": "randon"}, "did you mean 'random'"),
        ({"opponent": 3}, "choose"),
        ({"seat": 2}, "no seat 2"),
        ({"flyng": False}, "did you mean 'flying'"),
        ({"on_illegal": "skip"}, "forfeit, raise"),
        ({"render_mode": "rgb_array"}, "ansi"),
    ],
)
def test_bad_arguments_are_refused(keywords, message):
    with pytest.raises(CoffretError, match=message):
        GameEnv("mill", **keywords)


def test_a_position_given_in_place_of_the_options_is_refused():
    with pytest.raises(CoffretError, match="must be a dict"):
        GameEnv("mill").reset(options="white=a1 black=d2 hand=8,8 turn=white")
