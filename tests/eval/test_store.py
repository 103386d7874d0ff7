import pickle
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from coffret.eval import read_results, tournament
from coffret.eval.contests.runner import Runner
from coffret.eval.store import database
from coffret.rules import CoffretError

AGENTS = ["heuristic", "random", "minimax:depth=1"]
SAMPLE = {"game": "mill", "agents": AGENTS, "games": 2, "seed": 1}


@pytest.fixture
def sample(tmp_path, unchanged_agents):
    return Path(shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path / "a #1%20.db"))


def test_the_committed_sample_is_read_without_playing(sample, monkeypatch, sql):
    monkeypatch.delattr(Runner, "play")
    before = sample.read_bytes()
    result = read_results(sample)
    assert result == tournament(**SAMPLE, out=sample)
    assert (result.games, result.agents[1].losses, result.finished) == (6, 4, True)
    assert all(record.replay().outcome.places == record.places for record in result.records)
    assert all(agent.seconds_per_move > 0 for agent in result.agents)
    assert sql(sample, "SELECT DISTINCT typeof(moves) FROM games") == [("blob",), ("text",)]
    assert sample.read_bytes() == before


def test_the_committed_sample_resumes_on_the_same_opening(sample, sql):
    sql(sample, "DELETE FROM games WHERE number = 1")
    old, new = tournament(**SAMPLE, out=sample).records[:2]
    assert old.moves[: old.opening] == new.moves[: new.opening] != ()


def test_records_are_paged_and_streamed(sample, monkeypatch):
    monkeypatch.setattr(database.Store.page, "__defaults__", (0, 0, 4))
    records = read_results(sample).records
    whole = tuple(records)
    assert (len(whole), records[-1], records[2:5], records[::-2]) == (
        6,
        whole[5],
        whole[2:5],
        whole[::-2],
    )
    assert pickle.loads(pickle.dumps(records)) == whole
    with pytest.raises(IndexError):
        records[6]


@pytest.mark.parametrize("kind", ["round-robin", "swiss", "knockout"])
def test_a_run_that_lost_any_games_resumes_with_each_game_once(tmp_path, sql, kind):
    out = tmp_path / "new" / "t.db"
    settings = {"agents": ["heuristic", *["random"] * 4], "games": 6, "format": kind, "out": out}
    whole = tournament("mill", **settings)
    whole_records = list(whole.records)
    stored = sql(out, "SELECT number, seating, moves FROM games")
    sql(out, "DELETE FROM games WHERE number IN (7, 9, 10) OR number > 11")
    assert (read_results(out).games, read_results(out).finished) == (9, False)
    so_far = read_results(out).records
    assert (so_far[7], so_far[8]) == (whole_records[8], whole_records[11])
    assert tournament("mill", **settings).to_dict() == whole.to_dict()
    assert sql(out, "SELECT number, seating, moves FROM games") == stored


@pytest.mark.parametrize(
    "change",
    [{"seed": 2}, {"games": 1}, {"agents": AGENTS[::-1]}, {"game": "checkers"}, {"clock": 5}],
)
def test_another_tournament_is_refused(sample, change):
    before = sample.read_bytes()
    with pytest.raises(CoffretError, match=rf"another tournament \({next(iter(change))}:"):
        tournament(**SAMPLE | change, out=sample)
    assert sample.read_bytes() == before


def test_the_agent_that_differs_is_named(sample):
    with pytest.raises(CoffretError, match=r'\(agents: "random", not "mcts"\)'):
        tournament(**SAMPLE | {"agents": ["heuristic", "mcts", "minimax:depth=1"]}, out=sample)


def test_the_anchor_may_change_and_is_kept(sample):
    tournament(**SAMPLE, out=sample, anchor="minimax:depth=1=1000")
    assert read_results(sample).agents[2].rating == 1000
    assert read_results(sample, anchor="random").agents[1].rating == 0


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA application_id = 0", "not a Coffret"),
        ("PRAGMA user_version = 3", "has format 3"),
        ("UPDATE games SET ending = '{}'", "damaged"),
        ("UPDATE games SET ending = replace(ending, '1.0', 'NaN')", "damaged"),
        ("UPDATE games SET timing = '[]'", "damaged"),
        ("UPDATE games SET seating = '[0,9]'", "damaged"),
        ("UPDATE games SET seating = '[0,-1]'", "damaged"),
        ("DELETE FROM settings", "damaged"),
        ("DROP TABLE games", "damaged"),
        ("CREATE TRIGGER t AFTER INSERT ON games BEGIN SELECT 1; END", "damaged"),
    ],
)
def test_foreign_newer_and_damaged_databases_are_refused_untouched(sample, sql, statement, message):
    sql(sample, statement)
    before = sample.read_bytes()
    for use in read_results, lambda path: tournament(**SAMPLE, out=path):
        with pytest.raises(CoffretError, match=rf"a #1%20\.db.* {message}"):
            use(sample)
    assert sample.read_bytes() == before


@pytest.mark.parametrize("text", ["x", "my notes", "my notes\n" * 999], ids=len)
def test_other_files_and_folders_are_refused_untouched(tmp_path, text):
    (notes := tmp_path / "notes").write_text(text)
    for out in notes, tmp_path:
        for use in read_results, lambda path: tournament(**SAMPLE, out=path):
            with pytest.raises(CoffretError, match="not a Coffret"):
                use(out)
    assert notes.read_text() == text


def test_a_cut_or_missing_file_is_named(sample):
    sample.write_bytes(sample.read_bytes()[:-5000])
    with pytest.raises(CoffretError, match="is damaged"):
        read_results(sample)
    with pytest.raises(CoffretError, match=r"none\.db: No such file"):
        read_results(sample.with_name("none.db"))


def test_reading_runs_no_code_that_the_file_names(sample, tmp_path):
    (script := tmp_path / "game.py").write_text("raise SystemExit")
    with closing(sqlite3.connect(sample)) as db, db:
        update = "UPDATE settings SET value = json_quote(?) WHERE name = 'game'"
        db.execute(update, (f"py:{script}:Game",))
    with pytest.raises(CoffretError, match="load that game yourself"):
        read_results(sample).records[0].replay()
