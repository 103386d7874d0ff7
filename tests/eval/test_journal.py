"""The results file on disk: its journal, its neighbours and its readers."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from coffret.eval import read_results, tournament
from coffret.eval.contests import runner
from coffret.rules import CoffretError

HERE = Path(__file__).parent
SAMPLE = {"game": "mill", "agents": ["heuristic", "random", "minimax:depth=1"], "games": 2}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def left_by_a_kill(path, folder, *statements):
    """A copy of a database and its side files, taken while it is open."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)
        return Path(shutil.copytree(path.parent, folder), path.name)


@pytest.fixture
def out(tmp_path):
    (tmp_path / "run").mkdir()
    return tmp_path / "run" / "r.db"


def test_a_run_keeps_no_log_and_is_read_meanwhile(out, monkeypatch, until):
    play_some, seen = runner.Runner.play_some, set()

    def watch(self, batch):
        until(lambda: read_results(out).games == batch.numbers[0])
        seen.update(contents(out.parent))
        return play_some(self, batch)

    monkeypatch.setattr(runner.Runner, "play_some", watch)
    tournament("mill", ["random"] * 2, games=3, out=out)
    assert (seen, set(contents(out.parent))) == ({"r.db", "r.db-lock"}, {"r.db"})


@pytest.mark.usefixtures("unchanged_agents")
def test_a_released_file_with_its_log_opens_whole_and_resumes_without_one(out, tmp_path, sql):
    whole = read_results(shutil.copy(HERE / "format-1-released.db", out)).to_dict()
    log = "PRAGMA journal_mode = WAL", "DELETE FROM games WHERE number = 0"
    killed = left_by_a_kill(out, tmp_path / "killed", *log)
    assert read_results(killed).games == 5
    assert tournament(**SAMPLE, seed=1, out=killed).to_dict() == whole
    assert set(contents(killed.parent)) == {"r.db"}
    assert sql(killed, "PRAGMA journal_mode") == [("delete",)]


def test_half_a_commit_is_undone_on_reading(out, tmp_path):
    whole = tournament(**SAMPLE, out=out).to_dict()
    half = "PRAGMA cache_size = 1", "BEGIN", "UPDATE games SET ending = zeroblob(99999)"
    killed = left_by_a_kill(out, tmp_path / "killed", *half)
    assert killed.read_bytes() != out.read_bytes()
    assert read_results(killed).to_dict() == whole


@pytest.mark.parametrize(
    "statements",
    [
        ["PRAGMA user_version = 7"],
        ["PRAGMA journal_mode = WAL", "CREATE TABLE members (name)"],
        [
            "CREATE TABLE t (x)",
            "PRAGMA cache_size = 1",
            "BEGIN",
            "INSERT INTO t VALUES (zeroblob(99999))",
        ],
    ],
)
def test_another_programs_database_is_not_even_tidied(out, tmp_path, statements):
    theirs = left_by_a_kill(out, tmp_path / "theirs", *statements)
    before = contents(theirs.parent)
    with pytest.raises(CoffretError, match="not a Coffret"):
        tournament(**SAMPLE, out=theirs)
    assert contents(theirs.parent) == before


def test_a_file_with_the_locks_name_is_kept(out, sql):
    sql(out.with_name("r.db-lock"), "CREATE TABLE keys (door)")
    before = contents(out.parent)
    with pytest.raises(CoffretError, match=r"r\.db-lock is in the way"):
        tournament(**SAMPLE, out=out)
    assert contents(out.parent) == before


@pytest.mark.usefixtures("unchanged_agents")
def test_the_sample_of_format_2_is_read_and_resumed(out, sql):
    whole = read_results(shutil.copy(HERE / "format-2.db", out)).to_dict()
    assert (whole["games"], sql(out, "PRAGMA user_version")) == (6, [(2,)])
    sql(out, "DELETE FROM games WHERE number = 0")
    assert tournament(**SAMPLE, seed=1, out=out).to_dict() == whole


@pytest.mark.parametrize("name", ["format-1-released.db", "format-2.db"])
def test_a_sample_whose_agent_has_since_changed_is_read_but_not_resumed(name, out):
    assert read_results(shutil.copy(HERE / name, out)).games == 6
    with pytest.raises(CoffretError, match=r"minimax.*choose another file"):
        tournament(**SAMPLE, seed=1, out=out)
