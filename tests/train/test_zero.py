import numpy as np
import pytest

from coffret.eval import match
from coffret.rules import CoffretError
from coffret.train import train
from coffret.train.zero.selfplay import Examples, _look_back

SMALL = {"hidden": [32], "sims": 12, "games": 64, "moves": 8, "batch": 128, "evaluation.games": 0}


def learn(game, out, steps, **more):
    return train(
        game, out, algo="zero", steps=steps, seed=1, settings=SMALL, progress=False, **more
    )


def test_it_learns_a_game_with_chance(pig, tmp_path):
    model = learn(pig, tmp_path, 20_000).model
    for spec in f"policy:path={model}", f"mcts:sims=30,path={model}":
        ours, _ = match(pig, [spec, "random"], games=400, seed=1).agents
        assert ours.wins > 290


def test_threads_do_not_change_the_model(pig, tmp_path):
    one, two = (learn(pig, tmp_path / str(n), 3000, threads=n).model for n in (1, 2))
    assert one.read_bytes() == two.read_bytes()


def test_a_result_reaches_each_seat_with_its_sign_and_stays_in_its_game():
    parts = [Examples(None, None, None, np.array([value], np.float32)) for value in (0, 0, 0.5)]
    steps = [(0, False, [0, 0]), (1, True, [-1, 1]), (0, False, [0, 0])]
    _look_back(parts, [tuple(np.array([field]) for field in step) for step in steps], trace=1)
    assert [part.values[0] for part in parts] == [-1, 1, 0.5]


def test_secrets_are_refused(tmp_path):
    with pytest.raises(CoffretError, match="use ppo"):
        learn("domino", tmp_path, 100)


def test_trees_beyond_memory_are_refused(pig, tmp_path):
    with pytest.raises(CoffretError, match="lower games or sims"):
        train(pig, tmp_path, algo="zero", settings={"games": 4096, "sims": 10_000})
