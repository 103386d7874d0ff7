"""A results file gains agents and games, and then equals one that was played in one go."""

import shutil
from pathlib import Path

import pytest

from coffret.eval import match, read_results, tournament
from coffret.eval.contests import dispatch
from coffret.eval.contests.runner import Runner
from coffret.eval.store.growth import Renumbering
from coffret.rules import CoffretError

TWO = ["heuristic", "random"]
THREE, FOUR = [*TWO, "random"], [*TWO, "random", "heuristic"]
GAMES = "SELECT number, round, deal, seating, ending, moves FROM games"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "grown.db"


@pytest.fixture
def played(monkeypatch):
    numbers, play = [], Runner.play
    monkeypatch.setattr(Runner, "play", lambda *args: numbers.append(args[2]) or play(*args))
    return numbers


@pytest.mark.parametrize(
    ("game", "first", "more"),
    [
        ("mill", {"agents": THREE}, {"games": 8}),
        ("mill", {"agents": THREE}, {"agents": FOUR, "games": 6}),
        ("mill", {"agents": TWO, "format": "match"}, {"agents": THREE, "format": "round-robin"}),
        ("mill", {"agents": THREE, "format": "gauntlet"}, {"agents": FOUR}),
        ("mill", {"agents": THREE, "format": "gauntlet"}, {"format": "round-robin"}),
        ("mill", {"agents": FOUR, "format": "swiss"}, {"rounds": 3}),
        ("mill", {"agents": TWO, "format": "match", "sprt": [0, 200]}, {"games": 99}),
        ("421:players=3", {"agents": THREE}, {"agents": FOUR, "games": 7}),
        ("421:players=3", {"agents": TWO}, {"agents": THREE, "table": 2}),
        ("yatzy:players=1", {"agents": TWO}, {"agents": THREE, "games": 6}),
    ],
)
def test_only_what_is_missing_is_played(game, first, more, out, sql, played, monkeypatch):
    monkeypatch.setattr(dispatch, "WINDOW", 7)
    small = tournament(game, **{"games": 5, **first}, out=out)
    records, settings = list(small.records), {"games": 5, **first, **more}
    grown = tournament(game, **settings, out=out)
    assert len(records) < len(sql(out, GAMES))
    assert len(played) == len(sql(out, GAMES)) or grown.sprt  # a batch may pass its verdict
    whole = tournament(game, **settings, out=out.with_name("whole.db"))
    assert grown.to_dict() == whole.to_dict() == read_results(out).to_dict()
    assert sql(out, GAMES) == sql(out.with_name("whole.db"), GAMES)
    assert (list(small.records), small.records[-1]) == (records, records[-1])


def test_an_agent_added_before_the_others_leaves_them_their_games(out):
    small = tournament("mill", TWO, games=4, out=out)
    grown = tournament("mill", ["random:name=New", *TWO], games=4, out=out)
    assert grown.games == 12 and grown.crosstable[1][2] == small.crosstable[0][1]
    assert {(r.agents, r.moves) for r in small.records} < {
        (r.agents, r.moves) for r in grown.records
    }


@pytest.mark.parametrize(
    ("first", "more", "advice"),
    [
        ({}, {"games": 1}, "ask for 2 games or more"),
        ({}, {"agents": TWO}, "name all of its agents"),
        ({}, {"format": "gauntlet"}, r"\(format:"),
        ({"format": "gauntlet"}, {"agents": ["random:name=New", *THREE]}, "then any new ones"),
        ({"format": "swiss"}, {"games": 4}, "can gain only rounds"),
        ({"format": "swiss"}, {"rounds": 1}, r"\(rounds: 2, not 1"),
        ({"format": "knockout"}, {"agents": FOUR}, "a knockout cannot grow"),
        ({"game": "421:players=3", "agents": TWO}, {"agents": THREE}, "with table 2"),
    ],
)
def test_what_would_lose_games_is_refused(first, more, advice, out):
    settings = {"game": "mill", "agents": THREE, "games": 2, "out": out, **first}
    tournament(**settings)
    before = out.read_bytes()
    with pytest.raises(CoffretError, match=advice):
        tournament(**settings | more)
    assert out.read_bytes() == before


@pytest.mark.parametrize(("stopped", "name"), [(Renumbering, "moved"), (Runner, "play")])
def test_growth_that_is_cut_short_loses_nothing(stopped, name, out, monkeypatch):
    tournament("mill", THREE, games=4, out=out)
    calls, real = iter(range(5)), getattr(stopped, name)

    def failing(*args):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return real(*args)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(stopped, name, failing)
        tournament("mill", FOUR, games=4, out=out)
    assert 12 <= read_results(out).games < 24
    whole = tournament("mill", FOUR, games=4)
    assert tournament("mill", FOUR, games=4, out=out).to_dict() == whole.to_dict()


@pytest.mark.parametrize("name", ["format-1.db", "format-1-released.db", "format-2.db"])
def test_the_committed_samples_grow(name, out, sql, played, unchanged_agents):
    small = read_results(shutil.copy(Path(__file__).with_name(name), out))
    plan, games = small.plan, {(r.moves, r.places) for r in small.records}
    agents = [*plan.agents, "random:name=New"]
    grown = tournament(plan.game, agents, games=plan.games + 1, seed=plan.seed, out=out)
    assert grown.finished and len(played) == grown.games - small.games
    assert games < {(r.moves, r.places) for r in grown.records}
    assert sql(out, "PRAGMA user_version") == [(2,)]


def test_a_growing_file_checks_its_agents_and_hides_its_drawn_seed(out, sql, caplog):
    code = "class Bot:\n def __init__(s, game): pass\n"
    code += " def choose(s, view, rng): return view.legal_actions()[0]\n"
    (bot := out.with_name("bot.py")).write_text(code)
    agents = [f"py:{bot}:Bot", "random"]
    seed = match("421", agents, games=1, out=out).seed
    assert match("421", agents, games=2, out=out).seed == seed
    assert "is no secret" in caplog.text and str(seed) not in caplog.text
    sql(out, "DELETE FROM games WHERE number = 1")
    assert read_results(out).seed is None
    bot.write_text(code.replace("[0]", "[-1]"))
    with pytest.raises(CoffretError, match="has changed"):
        tournament("421", [*agents, "heuristic"], games=2, out=out)
