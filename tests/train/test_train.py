import itertools
import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import typer
from typer.testing import CliRunner

from coffret.agents.policy import Policy
from coffret.agents.simple import Random
from coffret.cli.train import train as command
from coffret.models import read_model
from coffret.rules import OVER, CoffretError, load
from coffret.train import Budget, run, train
from coffret.train.ppo import PPO

YATZY = load("yatzy")
ONE_ROUND = Budget(steps=1)


def coffret_train(*words):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)


def in_round(monkeypatch, number, error):
    rounds, play = itertools.count(1), PPO.round

    def failing(self, spent):
        if next(rounds) == number:
            raise error
        play(self, spent)

    monkeypatch.setattr(PPO, "round", failing)


@pytest.mark.parametrize("spec", ["mill", "yatzy:players=3"])
def test_a_short_run_learns_to_beat_random(tmp_path, spec):
    game, rng = load(spec), np.random.default_rng(0)
    report = train(game, tmp_path, Budget(steps=120_000), progress=False)
    policy, rival, returns = Policy(game, str(report.model)), Random(game), []
    for seat in list(range(game.players)) * 15:
        state = game.start().resolve(rng)
        while state.mover != OVER:
            agent = policy if state.mover == seat else rival
            state = state.play(agent.choose(state.view(state.mover), rng)).resolve(rng)
        returns.append(state.returns()[seat])
    assert np.mean(returns) > 0.7


def test_a_seed_reproduces_the_file_and_leaves_torch_as_it_was(tmp_path):
    generator, threads = torch.get_rng_state(), torch.get_num_threads()
    first, again, other = (
        train(YATZY, tmp_path / str(i), ONE_ROUND, seed=seed).model.read_bytes()
        for i, seed in enumerate((0, 0, 2**128))
    )
    assert first == again != other
    assert torch.equal(generator, torch.get_rng_state()) and threads == torch.get_num_threads()


def test_minutes_stop_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "time", SimpleNamespace(monotonic=itertools.count(0, 40).__next__))
    assert train(YATZY, tmp_path, Budget(minutes=1)).steps == 2 * 128 * 64


def test_the_command_prints_json_alone_and_progress_apart(tmp_path):
    result = coffret_train("yatzy", "--algo", "ppo", "--steps", 1, "--out", tmp_path, "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 0 and "100%" in result.stderr
    assert report["model"] == str(tmp_path / "model.safetensors") and report["steps"] > 0
    assert [path.name for path in tmp_path.iterdir()] == ["model.safetensors"]


def test_an_earlier_run_is_replaced_only_on_request(tmp_path):
    (tmp_path / "model.safetensors").write_text("earlier")
    with pytest.raises(CoffretError, match="--overwrite"):
        coffret_train("yatzy", "--steps", 1, "--out", tmp_path)
    assert (tmp_path / "model.safetensors").read_text() == "earlier"
    result = coffret_train("yatzy", "--steps", 1, "--out", tmp_path, "--overwrite")
    assert "policy:path=" in result.stdout and read_model(tmp_path, YATZY).game == "yatzy"


def test_ctrl_c_keeps_the_model(tmp_path, monkeypatch):
    in_round(monkeypatch, 2, KeyboardInterrupt)
    result = coffret_train("yatzy", "--out", tmp_path)
    assert result.exit_code == 130 and "Interrupted" in result.stdout
    assert read_model(tmp_path, YATZY).game == "yatzy"


def test_ctrl_c_before_any_learning_leaves_no_model(tmp_path, monkeypatch):
    in_round(monkeypatch, 1, KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        train(YATZY, tmp_path, ONE_ROUND)
    assert not list(tmp_path.iterdir())


def test_a_run_that_dies_leaves_its_last_save(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "SAVE_EVERY", 0)
    in_round(monkeypatch, 2, MemoryError)
    with pytest.raises(MemoryError):
        train(YATZY, tmp_path, Budget(minutes=10))
    assert read_model(tmp_path, YATZY).game == "yatzy"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--algo", "pop"], "did you mean 'ppo'"),
        (["--minutes", 0], "minutes cannot be"),
        (["--minutes", "nan"], "minutes cannot be"),
        (["--minutes", "inf"], "minutes cannot be"),
        (["--steps", -1], "steps cannot be"),
        (["--out", __file__], "cannot write in"),
    ],
)
def test_mistakes_are_refused_before_training(words, cause):
    with pytest.raises(CoffretError, match=cause):
        coffret_train("yatzy", *words)


def test_without_torch_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(CoffretError, match=r"coffret\[train\]"):
        coffret_train("yatzy", "--out", tmp_path)
