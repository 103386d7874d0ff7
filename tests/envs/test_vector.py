import copy
import gc
import itertools
import pickle
import threading
import tracemalloc

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, NormalizeObservation, RecordEpisodeStatistics

from coffret.agents import make_agent
from coffret.envs import IllegalActionWarning, VectorGameEnv
from coffret.rules import CoffretError, IllegalMove, load

MILL, YATZY = "coffret/Mill-v0", "coffret/Yatzy-v0"
# White is to take a man, and so wins.
WON = load("mill").start("white=a1,d1,g4 black=b2,d6,c5 turn=white").play("g4-g1")
TAKE = WON.legal_actions()[0]


def run(envs, steps, seed=0):
    rng, seen = np.random.default_rng(seed), []
    for _ in range(steps):
        masks = envs.unwrapped.action_masks()
        seen.append(envs.step((masks * (1 + rng.random(masks.shape))).argmax(axis=1)))
    return seen


def same(first, second):
    return data_equivalence(first, second, exact=True)


class Batched:
    def __init__(self):
        self.batches = []

    def choose_batch(self, observations, masks, rng):
        assert observations.dtype == np.float32 and masks.dtype == np.int8
        self.batches.append(observations)
        return (masks * (1 + rng.random(masks.shape))).argmax(axis=1)


class ByView:
    def __init__(self):
        self.views = []

    def choose(self, view, rng):
        self.views.append(view)
        return rng.choice(view.legal_actions())


@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_any_number_of_threads_plays_the_same_games(mode):
    def games(threads):
        pool = ["random", make_agent("heuristic", "yatzy"), "mcts:sims=2,leaf=rollout"]
        pool += [Batched(), ByView()]
        envs = gym.make_vec(
            YATZY, 13, opponent=pool, seat="random", threads=threads, autoreset_mode=mode
        )
        seen = [envs.reset(seed=0), *run(envs, 50)]
        envs.close()
        return seen

    alone = games(1)
    assert any(step[2].any() for step in alone[1:])
    assert same(alone, games(2)) and same(alone, games(5))


@pytest.mark.parametrize("threads", [2, 3])
def test_chunks_that_move_between_threads_play_the_same_games(threads):
    one, several = (gym.make_vec(MILL, 200, threads=n) for n in (1, threads))
    assert same([one.reset(seed=0), *run(one, 40)], [several.reset(seed=0), *run(several, 40)])
    several.close()


def test_threads_end_with_the_environment_and_come_back_after_close():
    def workers():
        return {thread for thread in threading.enumerate() if "coffret-envs" in thread.name}

    before, envs = workers(), gym.make_vec(MILL, 3, threads=8)
    envs.reset()
    assert len(workers() - before) == 2
    envs.close()
    assert not workers() - before
    run(envs, 1)
    hired = workers() - before
    del envs
    gc.collect()
    for thread in hired:
        thread.join(30)
    assert len(hired) == 2 and not workers() - before


def test_next_step_ignores_an_action_and_pays_nothing_across_games():
    envs = gym.make_vec(MILL, 2)
    fresh = envs.reset(options={"position": [WON, None]})[0][1]
    _, rewards, terminated, _, info = envs.step([TAKE, 0])
    assert list(rewards) == [1, 0] and list(terminated) == [True, False]
    assert list(np.flatnonzero(info["action_mask"][0])) == [0]
    observations, rewards, terminated, _, info = envs.step([-7, info["action_mask"][1].argmax()])
    assert same(observations[0], fresh) and not (rewards.any() or terminated.any())
    assert not info["illegal_action"].any()


def test_same_step_agrees_with_gymnasiums_own():
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    envs = gym.make_vec(YATZY, 3, seat="random", **mode)
    singles = gym.make_vec(YATZY, 3, "sync", mode, seat="random")
    envs.reset(seed=0), singles.reset(seed=0)
    endings = 0
    for _ in range(100):
        actions = envs.action_masks().argmax(axis=1)
        (*ours, info), (*theirs, their_info) = envs.step(actions), singles.step(actions)
        assert same(ours, theirs) and same(info["action_mask"], their_info["action_mask"])
        assert info.keys() == their_info.keys()
        for row in np.flatnonzero(ours[2]):
            endings += 1
            assert same(info["final_obs"][row], their_info["final_obs"][row])
            for key in ("seat", "returns", "_seat"):
                assert same(info["final_info"][key][row], their_info["final_info"][key][row])
    assert endings == 6


def test_without_autoreset_the_caller_resets_by_mask():
    envs = gym.make_vec(MILL, 2, autoreset_mode=AutoresetMode.DISABLED)
    with pytest.raises(gym.error.ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    envs.reset(seed=0, options={"position": [WON, None]})
    before, _, done, _, _ = envs.step([TAKE, 0])
    with pytest.raises(gym.error.ResetNeeded, match="environments 0: call reset"):
        run(envs, 1)
    observations, info = envs.reset(options={"reset_mask": done})
    assert same(observations[1], before[1]) and list(info["action_mask"].sum(axis=1)) == [24, 22]


def test_an_illegal_action_forfeits_its_own_game_or_stops_the_whole_step():
    envs, strict = gym.make_vec(MILL, 3), gym.make_vec(MILL, 3, on_illegal="raise")
    envs.reset(seed=0), strict.reset(seed=0)
    with pytest.warns(IllegalActionWarning, match="environment 1.*action_mask"):
        _, rewards, terminated, _, info = envs.step([0, 600, 10**15])
    assert list(rewards) == [0, -1, -1] and same(terminated, info["illegal_action"])
    with pytest.raises(IllegalMove, match="environment 1: action 600"):
        strict.step([0, 600, 0])
    envs.reset(seed=0)
    assert same(run(envs, 3), run(strict, 3))
    for actions in ([0, 0], [0.0, 1.0, 2.0], None, [[0], [1, 2], 3], ["a1"] * 3):
        with pytest.raises(IllegalMove, match="3 whole numbers"):
            envs.step(actions)


def test_a_batched_opponent_is_asked_once_for_all_games_and_sees_its_own_side():
    envs = gym.make_vec(MILL, 24, opponent=(opponent := Batched()))
    envs.reset(seed=0)
    envs.step(np.arange(24))
    expected = [load("mill").start().play(point).view(1).observation() for point in range(24)]
    assert same(opponent.batches, [np.array(expected)])
    env = gym.make(MILL, opponent=opponent, seat=1)
    assert env.reset()[1]["action_mask"].sum() == 23


@pytest.mark.parametrize("answer", [[0, 0], [-1, 5], [5], [5.0, 5.0]])
def test_a_batched_opponent_that_errs_is_refused(answer):
    opponent = Batched()
    opponent.choose_batch = lambda *_: answer
    envs = gym.make_vec(MILL, 2, opponent=opponent)
    envs.reset()
    with pytest.raises(IllegalMove, match="choose_batch erred"):
        envs.step([0, 0])
    with pytest.raises(gym.error.ResetNeeded):
        envs.step([1, 1])


def test_any_other_agent_gets_a_view_with_its_history():
    envs = gym.make_vec(MILL, 2, opponent=(opponent := ByView()))
    envs.reset()
    envs.step([0, 1])
    start = load("mill").start()
    assert [view.history for view in opponent.views] == [[(0, start.notation(a))] for a in (0, 1)]


def test_an_agent_that_remembers_follows_one_seat_of_one_game(tmp_path):
    (tmp_path / "loyal.py").write_text(
        "class Loyal:\n"
        "    def __init__(self, game): pass\n"
        "    def new_game(self): self.heard, self.seat = [], None\n"
        "    def choose(self, view, rng):\n"
        "        assert view.history[:len(self.heard)] == self.heard\n"
        "        assert self.seat in (None, view.seat)\n"
        "        self.heard, self.seat = view.history, view.seat\n"
        "        return view.legal_actions()[-1]\n"
    )
    envs = gym.make_vec(YATZY, 3, players=3, opponent=f"py:{tmp_path / 'loyal.py'}:Loyal")
    envs.reset(seed=0)
    assert sum(step[2].sum() for step in run(envs, 50)) == 3


def test_a_pool_is_drawn_from_by_weight_once_a_game():
    envs = gym.make_vec(MILL, 2000, opponent={"random": 1, Batched(): 0, "heuristic": 3})
    shares = np.bincount(envs.reset(seed=0)[1]["opponent"]) / 2000
    assert shares == pytest.approx([0.25, 0, 0.75], abs=0.03) and shares[1] == 0

    envs = gym.make_vec(MILL, 16, opponent=["random", "heuristic"])
    envs.reset(seed=0)
    steps, results, changes = run(envs, 300), ([], []), 0
    for (_, rewards, done, _, info), after in itertools.pairwise(steps):
        changed = info["opponent"] != after[4]["opponent"]
        assert not changed[~done].any()
        changes += changed.sum()
        for row in np.flatnonzero(done):
            results[info["opponent"][row]].append(rewards[row])
    assert changes and np.mean(results[0]) > -0.5 > np.mean(results[1])


def test_self_play_pays_the_seat_that_acted():
    envs = gym.make_vec(YATZY, 8, opponent="self", reward="score", players=3)
    seats = envs.reset(seed=0)[1]["seat"]
    for _, rewards, _, _, info in run(envs, 30):
        assert same(rewards, info["returns"][np.arange(8), seats]) and (rewards >= 0).all()
        seats = info["seat"]
    scores = np.array([state.scores() for state in envs.states])
    assert scores.all(axis=1).any() and [view.seat for view in envs.views] == list(seats)


@pytest.mark.parametrize("opponent", ["heuristic", Batched(), ByView()])
def test_copies_and_snapshots_keep_the_future(opponent):
    envs = gym.make_vec(YATZY, 3, opponent=opponent, threads=2)
    envs.reset(seed=0)
    observations = run(envs, 5)[-1][0]
    twins = copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))
    snapshot, future = envs.clone_state(), run(envs, 40)
    assert same(envs.restore_state(snapshot)[0], observations)
    assert all(same(run(twin, 40), future) for twin in (envs, *twins))
    envs.restore_state(snapshot, seed=9)
    assert not same(run(envs, 40), future)


def test_a_view_of_an_array_keeps_its_memory_from_being_used_again():
    envs = gym.make_vec(YATZY, 4)
    observations, info = envs.reset(seed=0)
    kept = observations[1:][::2].T, memoryview(info["action_mask"][0])
    copies = [np.array(part) for part in kept]
    del observations, info
    for _ in range(10):
        run(envs, 1)
    assert same([np.array(part) for part in kept], copies)


def test_memory_grows_with_the_batch_and_not_with_steps():
    def taken(count, steps):
        tracemalloc.start()
        envs = gym.make_vec(MILL, count)
        _, info = envs.reset(seed=0)
        for _ in range(steps):
            *_, info = envs.step(info["action_mask"].argmax(axis=1))
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    taken(2, 1)
    small = taken(256, 100)  # by when the lists of actions are as wide as they will be
    assert taken(256, 400) < 1.02 * small and taken(16384, 5) < 64 * small


def test_gymnasiums_wrappers_work():
    envs = DictInfoToList(RecordEpisodeStatistics(NormalizeObservation(gym.make_vec(YATZY, 2))))
    envs.reset(seed=0)
    endings = [info for step in run(envs, 50) for info in step[4] if "episode" in info]
    assert len(endings) == 2 and all(e["episode"]["r"] == e["returns"][0] for e in endings)


def test_each_game_is_drawn():
    envs = gym.make_vec(MILL, 2, render_mode="rgb_array")
    envs.reset(seed=0)
    envs.step([0, 5])
    first, second = envs.render()
    assert first.dtype == np.uint8 and first.shape == second.shape and (first != second).any()


def test_a_thousand_games_without_a_turn_are_refused():
    envs = gym.make_vec(MILL, 2, seat=1, position=WON, threads=2)
    with pytest.raises(CoffretError, match="1000 games in a row ended before seat 1"):
        envs.reset()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"num_envs": 0}, "num_envs must be .*, not 0"),
        ({"num_envs": 10**9}, "from 1 to"),
        ({"threads": 1.5}, "threads must be a whole number"),
        ({"autoreset_mode": "samestp"}, "same_step"),
        ({"oponent": "random"}, "did you mean 'opponent'"),
        ({"num_threads": 2}, "did you mean 'threads'"),
        ({"flyng": False}, "did you mean 'flying'"),
    ],
)
def test_bad_arguments_are_refused(keywords, message):
    with pytest.raises(CoffretError, match=message):
        VectorGameEnv("mill", **keywords)


def test_a_batch_beyond_memory_is_refused():
    with pytest.raises(CoffretError, match=r"from 1 to 271,?489,"):
        VectorGameEnv("draughts", 1_000_000)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"seed": -1}, "whole number of 0 or more"),
        ({"seed": [1]}, "list of 2"),
        ({"options": {"seat": [0, 2]}}, "no seat 2"),
        ({"options": {"position": [WON] * 3}}, "list of 2"),
        ({"options": {"position": WON.play(TAKE)}}, "already over"),
        ({"options": {"reset_mask": [0, 1]}}, "2 bools"),
    ],
)
def test_a_bad_reset_changes_nothing(keywords, message):
    envs = gym.make_vec(MILL, 2)
    envs.reset(seed=0)
    twin = copy.deepcopy(envs)
    with pytest.raises(CoffretError, match=message):
        envs.reset(**keywords)
    assert same(run(envs, 5), run(twin, 5))


class Recurrent(Batched):
    """Notes, for each seat of each environment, whether each of its choices began a game."""

    def __init__(self):
        super().__init__()
        self.asked = []

    def choose_batch(self, observations, masks, rng, env_ids, seats, *, episode_starts):
        self.asked += zip(env_ids.tolist(), seats.tolist(), episode_starts.tolist(), strict=True)
        return super().choose_batch(observations, masks, rng)


def test_a_batch_opponent_is_told_the_game_and_seat_of_each_row_and_when_they_restart():
    opponent = Recurrent()
    envs = gym.make_vec(YATZY, 5, players=3, opponent=opponent, seat="random")
    _, info = envs.reset(seed=0)
    met, games = set(), 0
    for _ in range(120):
        for row, seat, start in opponent.asked:
            assert seat != info["seat"][row] and start == ((row, seat) not in met)
            met.add((row, seat))
        opponent.asked.clear()
        over = envs.unwrapped._batch.terminated
        met, games = {(row, seat) for row, seat in met if not over[row]}, games + over.sum()
        *_, info = run(envs, 1)[0]
    assert games >= 5

    envs.unwrapped.restore_state(envs.unwrapped.clone_state())
    opponent.asked.clear()
    run(envs, 4)
    firsts = {(row, seat): start for row, seat, start in reversed(opponent.asked)}
    assert firsts and all(firsts.values())


def test_a_memory_by_game_alone_is_refused_where_it_would_serve_several_seats():
    opponent = Batched()
    opponent.choose_batch = lambda observations, masks, rng, env_ids: masks.argmax(1)
    gym.make_vec(YATZY, 2, players=2, opponent=opponent, seat=1).reset(seed=0)
    with pytest.raises(CoffretError, match="must take `seats`"):
        gym.make_vec(YATZY, 2, players=3, opponent=opponent)
