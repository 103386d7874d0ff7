"""Each shipped value network still plays well."""

import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.eval import match
from coffret.rules import load

START = "-b----E-C---eE---c-e----B-"


def standing(spec, games):
    game = load(spec)
    agents = ["policy", *["heuristic"] * (game.players - 1)]
    return match(game, agents, games=games, seed=1, workers=1).agents[0]


def choice(spec, position, agent="policy"):
    state = load(spec).start(position)
    action = make_agent(agent, spec).choose(state.view(state.mover), np.random.default_rng(0))
    return state.notation(action)


@pytest.mark.parametrize(("name", "optimal"), [("yatzy", 248.44), ("yahtzee", 254.59)])
def test_alone_it_scores_nearly_as_the_solver_does(name, optimal):
    game = load(name, players=1)
    (expected,) = make_agent("policy", game).expected(game.start())
    assert expected * game._rules.scale == pytest.approx(optimal, abs=1.5)
    assert standing(game, 300).mean_score > optimal - 10


@pytest.mark.parametrize(
    ("spec", "games", "least"),
    [
        ("backgammon", 300, 0.25),
        ("backgammon:target=5", 40, 0.1),
        ("ludo", 1600, 0),
        ("ludo:players=2", 1600, 0),
        ("dada", 1600, 0),
        ("yahtzee", 200, 0),
    ],
)
def test_it_beats_the_heuristic(spec, games, least):
    assert standing(spec, games).mean_return > least


@pytest.mark.parametrize("agent", ["policy", "mcts:sims=10"])
@pytest.mark.parametrize(("dice", "best"), [(31, "8/5 6/5"), (61, "13/7 8/7"), (65, "24/13")])
def test_backgammon_opens_by_the_book(agent, dice, best):
    game, rng = load("backgammon"), np.random.default_rng(0)
    state = start = game.start(f"XGID={START}:0:0:1:{dice}:0:0:0:0:10")
    player = make_agent(agent, game)
    while state.mover == 0:
        state = state.play(player.choose(state.view(0), rng))
    assert state.position == start.play(best).position


@pytest.mark.parametrize(
    ("board", "dice", "best"),
    [
        (START, "00", "roll"),
        (START, "D", "take"),
        # The last roll: White is off with 19 rolls in 36, with 17, with 26, and with 34.
        ("--A--A------------------a-", "00", "double"),
        ("---B--------------------a-", "00", "roll"),
        ("--B---------------------a-", "D", "take"),
        ("-A-A--------------------a-", "D", "drop"),
        # A closed board against two checkers, with gammons to be had: too good to double.
        ("bBBBBBBC-----e---c-e------", "00", "roll"),
        ("bBBBBBBC-----e---c-e------", "D", "drop"),
    ],
)
def test_cube_decisions_for_money(board, dice, best):
    assert choice("backgammon:cube=true", f"XGID={board}:0:0:1:{dice}:0:0:0:0:10") == best


def test_after_the_crawford_game_the_trailer_doubles_at_once():
    assert choice("backgammon:target=5", f"XGID={START}:0:0:1:00:2:4:0:5:10") == "double"


def test_under_the_jacoby_rule_no_position_is_too_good_to_double():
    board = "XGID=cBBBBBB-AA--dA---c-e------:0:0:1"
    assert choice("backgammon:cube=true", f"{board}:00:0:0:0:0:10") == "roll"
    assert choice("backgammon:cube=true", f"{board}:00:0:0:1:0:10") == "double"
    assert choice("backgammon:cube=true", f"{board}:D:0:0:1:0:10") == "drop"


@pytest.mark.parametrize("dice", ["31", "44"])
def test_against_the_clock_one_search_settles_a_turn(dice, monkeypatch):
    game, rng = load("backgammon"), np.random.default_rng(0)
    start = game.start(f"XGID=-b----E-C---eE---c-e----B-:0:0:1:{dice}:0:0:0:0:10")
    agent, searches = make_agent("mcts:sims=30,seconds=60", game), []
    run = agent._run
    monkeypatch.setattr(agent, "_run", lambda *a, **k: searches.append(1) or run(*a, **k))
    state = start
    while state.mover == start.mover:
        state = state.play(agent.choose(state.view(state.mover), rng))
    assert len(searches) == 1
    assert state == start.play({"31": "8/5 6/5", "44": "24/20(2) 13/9(2)"}[dice])


def values(spec, position, agent):
    state = load(spec).start(position)
    ranked = make_agent(agent, spec).analyse(state.view(state.mover), np.random.default_rng(0))
    return {state.notation(action): value for action, value in ranked}


def test_a_move_is_valued_with_the_double_that_will_answer_it():
    """White cannot be off this turn. Black is then off with 34 rolls in 36, so White must drop."""
    position = "XGID=-A----A---------------a-a-:0:0:1:21:0:0:0:0:10"
    assert max(values("backgammon:cube=true", position, "policy").values()) == pytest.approx(-1)


@pytest.mark.parametrize("target", [0, 11])
def test_a_take_is_searched_even_if_the_network_would_drop(target):
    spec = f"backgammon:cube=true,target={target}"
    position = f"XGID=-a--bDC-D---aC-----bbabbbA:0:0:-1:D:0:0:0:{target}:10"
    first, searched = (values(spec, position, agent) for agent in ("policy", "mcts:sims=30"))
    assert first["drop"] > first["take"] != pytest.approx(searched["take"], abs=1e-4)


@pytest.mark.parametrize("agent", ["policy", "mcts:sims=30"])
@pytest.mark.parametrize(
    ("position", "best", "value"),
    [
        # White leads 3-1 and has one roll. If it fails, White drops the redouble for 3-3.
        ("--A--A------------------a-:0:0:1:00", "double", 19 / 36),
        ("---AA-------------------a-:0:0:1:00", "double", 17 / 36),
        ("--B---------------------a-:0:0:1:D", "drop", None),
        ("--A--A------------------a-:1:-1:-1:00", "roll", 0),
    ],
)
def test_a_redouble_that_risks_nothing_may_be_dropped(agent, position, best, value):
    found = values("backgammon:target=5", f"XGID={position}:3:1:0:5:10", agent)
    assert found[best] == pytest.approx(max(found.values()), abs=1e-6)
    assert value is None or found[best] == pytest.approx(value, abs=1e-3)
