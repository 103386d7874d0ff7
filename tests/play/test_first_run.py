"""With an empty cache, a game begins uncompiled, and its moves are those of a compiled one."""

import os
import subprocess
import sys
from contextlib import closing

import httpx
import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.agents.early import EarlyLevel
from coffret.cli.app import run
from coffret.rules import OVER, catalogue, load
from coffret.rules.core.game import Game
from coffret.rules.interface import record_of, rules_of
from coffret.rules.jit import Mode, NotCompiled, running, to_bytes

COFFRET = [sys.executable, "-m", "coffret.cli"]


def line(game, agent, length):
    rng = np.random.default_rng(3)
    state, records = game.start().resolve(rng), []
    while state.mover != OVER and len(records) < length:
        state = state.play(agent.choose(state.view(state.mover), rng)).resolve(rng)
        records.append(to_bytes(record_of(state)))
    return records


def uncompiled(name, level, monkeypatch):
    """A game and a level of their own, as on a first run."""
    game = load(name)
    twin = Game(game.name, game.title, type(rules_of(game))(game.options))
    with running(Mode.INTERPRET):
        twin.start()
    monkeypatch.setattr("coffret.agents.early.start_early", lambda game: False)
    monkeypatch.setattr(EarlyLevel, "is_compiled", lambda level: False)
    return twin, EarlyLevel(level, twin, waits=False)


@pytest.mark.parametrize("name", catalogue())
def test_the_default_level_plays_the_same_moves_uncompiled(name, monkeypatch):
    expected = line(load(name), make_agent("casual", name), 25)
    assert line(*uncompiled(name, "casual", monkeypatch), 25) == expected


def test_a_search_plays_its_book_and_then_needs_the_compiler(monkeypatch):
    expected = line(load("chess"), make_agent("expert", "chess"), 1)
    game, level = uncompiled("chess", "expert", monkeypatch)
    assert line(game, level, 1) == expected
    rng, before = np.random.default_rng(1), np.random.default_rng(1)
    with pytest.raises(NotCompiled):
        level.choose(game.start().play("a4").play("h5").view(0), rng)
    assert rng.random() == before.random()


def test_the_terminal_says_the_same_cold_and_warmed(tmp_path):
    def coffret(*arguments, typed=""):
        environment = {**os.environ, "COFFRET_CACHE": str(tmp_path)}
        done = subprocess.run(
            [*COFFRET, *arguments], input=typed, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout, "Compiling" in done.stderr

    play = "play", "421", "--seat", "1", "--seed", "4"
    cold = coffret(*play, typed="quit\n")
    assert not cold[1] and coffret("warm", "421")[1]
    assert coffret(*play, typed="quit\n") == cold
    assert not coffret(*play, typed="hint\nquit\n")[1]
    assert not coffret("match", "421", "master", "random", "--games", "4")[1]


def test_the_server_plays_at_once_and_waits_only_for_a_level_that_must_be_compiled(tmp_path):
    environment = {**os.environ, "COFFRET_CACHE": str(tmp_path)}
    command = [*COFFRET, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[3].partition("#")[0]
            with closing(httpx.Client(base_url=url, timeout=600, trust_env=False)) as client:
                for level in "casual", "master":
                    # Not 421, whose dice may end the game before the second seat has a choice.
                    seats = {"game": "poker_dice", "seats": [level, "human"]}
                    table = f"api/tables/{client.post('api/tables', json=seats).json()['name']}"
                    frame = client.get(table).json()
                    while frame["phase"] == "running":
                        reply = client.post(
                            f"{table}/advance", json={"revision": frame["revision"]}
                        )
                        frame = reply.raise_for_status().json()
                    assert frame["phase"] == "turn"
        finally:
            server.terminate()


def test_warming_needs_a_cache_that_can_be_written(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COFFRET_CACHE", str(tmp_path / "file" / "below"))
    assert run(["warm", "mill"]) == 2 and "set COFFRET_CACHE" in capsys.readouterr().err
