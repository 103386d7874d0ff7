import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from coffret.eval import tournament
from coffret.eval.runner import Runner
from coffret.rules import CoffretError

SAMPLE = {"game": "mill", "agents": ["heuristic", "random"], "games": 2, "seed": 1}


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@pytest.fixture
def sample(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path))


def test_the_committed_sample_is_read_without_playing(sample, monkeypatch):
    monkeypatch.delattr(Runner, "play")
    result = tournament(**SAMPLE, out=sample)
    assert [(agent.wins, agent.losses) for agent in result.agents] == [(2, 0), (0, 2)]
    assert [record.replay().outcome.places for record in result.records] == [(1, 2), (2, 1)]


def test_the_committed_sample_resumes_on_the_same_opening(sample):
    sql(sample, "DELETE FROM games WHERE number = 1")
    old, new = tournament(**SAMPLE, out=sample).records
    assert old.moves[: old.opening] == new.moves[: new.opening] != ()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_run_stopped_in_mid_pair_resumes_with_each_game_once(tmp_path, monkeypatch, workers):
    out, play = tmp_path / "new" / "t.db", Runner.play
    settings = {"game": "mill", "agents": ["heuristic", "random", "random"], "games": 4}

    def interrupted(runner, job):
        assert sql(out, "SELECT count(*) FROM games") == [(job.number,)]  # saved as they come
        if job.number == 4:
            raise KeyboardInterrupt
        return play(runner, job)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Runner, "play", interrupted)
        tournament(**settings, out=out)
    resumed = tournament(**settings, out=out, workers=workers)
    assert resumed == tournament(**settings) == tournament(**settings, out=out, workers=workers)
    assert sql(out, "SELECT count(*) FROM games") == [(12,)]


@pytest.mark.parametrize(
    "change", [{"seed": 2}, {"games": 4}, {"agents": ["random", "heuristic"]}, {"game": "checkers"}]
)
def test_another_tournament_is_refused(sample, change):
    before = sample.read_bytes()
    with pytest.raises(CoffretError, match=rf"another tournament \({next(iter(change))}:"):
        tournament(**SAMPLE | change, out=sample)
    assert sample.read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA application_id = 0", "not a Coffret"),
        ("PRAGMA user_version = 2", "has format 2"),
        ("UPDATE games SET record = '{}'", "damaged"),
        ("DELETE FROM settings", "damaged"),
        ("UPDATE games SET seating = '[0, 9]'", "not scheduled"),
        ("DROP TABLE games", "cannot use"),
    ],
)
def test_foreign_newer_and_damaged_databases_are_refused_untouched(sample, statement, message):
    sql(sample, statement)
    before = sample.read_bytes()
    with pytest.raises(CoffretError, match=message):
        tournament(**SAMPLE, out=sample)
    assert sample.read_bytes() == before


@pytest.mark.parametrize("text", ["x", "my notes", "my notes\n" * 999])
def test_other_files_and_folders_are_refused_untouched(tmp_path, text):
    (notes := tmp_path / "notes").write_text(text)
    for out in notes, tmp_path:
        with pytest.raises(CoffretError, match="not a Coffret"):
            tournament(**SAMPLE, out=out)
    assert notes.read_text() == text
