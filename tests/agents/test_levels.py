import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.agents.levels import (
    LEVELS,
    describe_levels,
    ladder_of,
    levels_of,
    ratings_of,
    spec_of,
    specs_around,
)
from coffret.agents.opening_books import book_moves
from coffret.eval import match
from coffret.rules import Clock, CoffretError, catalogue, load


@pytest.mark.parametrize("name", catalogue())
def test_every_level_plays_every_game(name):
    game, rng = load(name), np.random.default_rng(0)
    offered = levels_of(game)
    assert "casual" in offered
    assert list(offered) == sorted(offered, key=LEVELS.index)
    assert len(set(ladder_of(game).values())) == len(offered)
    state = game.start().resolve(rng)
    for level in offered if not state.outcome else ():
        view = state.view(state.mover, Clock(per_move=0.02))
        assert make_agent(level, game).choose(view, rng) in view.legal_actions()


@pytest.mark.parametrize("name", ["bingo", "loto", "lotto_645", "old_maid", "roulette"])
def test_pure_chance_has_one_level_under_every_name(name):
    assert levels_of(load(name)) == ("casual",)
    assert {spec_of(level, load(name)) for level in LEVELS} == {"heuristic"}


def test_a_level_is_named_in_either_language_and_stored_in_english():
    assert type(make_agent("Maître", "bingo")) is type(make_agent("master", "bingo"))
    played = match("bingo", ["débutant", "MAITRE:name=Ann"], games=2, seed=1)
    assert [agent.spec for agent in played.agents] == ["beginner", "master:name=Ann"]


def test_a_level_that_is_not_offered_is_the_nearest_or_the_stronger():
    game = load("solitaire")
    assert [spec_of(level, game) for level in LEVELS[2:]] == ["heuristic"] * 2 + ["exact"] * 2


def test_a_game_of_ones_own_has_levels(pig):
    assert levels_of(pig) == LEVELS
    assert spec_of("club", pig).startswith("mcts")


def test_without_a_network_the_levels_search_and_say_so(monkeypatch, caplog):
    monkeypatch.setattr("coffret.agents.levels.digests", lambda: {"ludo": ""})
    monkeypatch.setattr("coffret.agents.levels.shipped_model", lambda game: None)
    assert spec_of("master", load("ludo")).startswith("mcts:leaf=heuristic")
    make_agent("master", "ludo")
    assert "No shipped network covers ludo" in caplog.text


@pytest.mark.parametrize(
    ("name", "games"), [("mill", 40), ("yatzy", 200), ("gin_rummy", 200), ("romme", 60)]
)
def test_beginner_lies_between_random_and_casual(name, games):
    for pairing in ["casual", "beginner"], ["beginner", "random"]:
        stronger, weaker = match(name, pairing, games=games, seed=1).agents
        assert stronger.wins > 1.5 * weaker.wins


@pytest.mark.parametrize("name", catalogue())
def test_the_levels_are_rising_points_of_the_dial(name):
    game = load(name)
    if game.players == 1 or len(levels_of(game)) == 1:
        with pytest.raises(CoffretError, match="has no ratings"):
            make_agent("level:rating=1000", game)
        return
    points, levels = list(ratings_of(game).values()), describe_levels(game)
    assert points == sorted(set(points))
    assert levels[0].name == "child" and levels[-1].rating == points[-1]
    for level in levels[:-1]:
        if level.rating < points[-1]:
            weaker, _, share = specs_around(level.rating, game)
            assert (weaker, share) == (spec_of(level.name, game), 0)
    assert specs_around(points[-1], game)[0] == spec_of("master", game)
    for rating in points[0] - 1, points[-1] + 1:
        with pytest.raises(CoffretError, match=f"from {points[0]} to {points[-1]}"):
            make_agent(f"level:rating={rating}", game)


def test_a_rating_between_two_levels_plays_between_them():
    beginner, casual = (level.rating for level in describe_levels(load("mill"))[1:3])
    between = f"level:rating={(beginner + casual) // 2}"
    for pairing in ["casual", between], [between, "beginner"]:
        assert 0.1 < match("mill", pairing, games=200, seed=1).agents[0].mean_return < 0.65


@pytest.mark.parametrize(("name", "rating"), [("checkers", 850), ("gin_rummy", 900)])
def test_a_blend_chooses_alike_in_python_and_compiled(name, rating):
    game, rng = load(name), np.random.default_rng(0)
    agent, state = make_agent(f"level:rating={rating}", game), game.start()
    for seed in range(40):
        if (state := state.resolve(rng)).outcome:
            break
        view = state.view(state.mover)
        action = agent.choose(view, np.random.default_rng(seed))
        assert action == agent._ask(agent.compiled, view, np.random.default_rng(seed))
        state = state.play(action)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_varies_its_usual_chess_openings(level):
    agent, start, rng = make_agent(level, "chess"), load("chess").start(), np.random.default_rng(0)

    def moves(state):
        return {state.notation(agent.choose(state.view(state.mover), rng)) for _ in range(60)}

    assert {"e4", "d4"} <= moves(start) <= {"e4", "d4", "c4", "Nf3"}
    assert {"e5", "c5"} <= moves(start.play("e4")) <= {"e5", "c5", "e6", "c6", "d6"}


@pytest.mark.parametrize(
    "spec", ["chess", "draughts", "checkers", "mill", "mill:flying=false,protected_mills=true"]
)
def test_a_book_holds_legal_moves_and_answers_every_first_move(spec):
    game = load(spec)
    moves = list(book_moves(game))
    assert all(action in state.legal_actions() and weight > 0 for state, action, weight in moves)
    start = game.start()
    assert {start.play(first) for first in start.legal_actions()} <= {each[0] for each in moves}


def test_a_child_takes_the_queen_next_to_it_and_may_miss_one_far_behind():
    agent, game = make_agent("child", "chess"), load("chess")

    def times_taken(position):
        state = game.start(position)
        choices = (agent.choose(state.view(0), np.random.default_rng(seed)) for seed in range(100))
        return sum("Bx" in state.notation(action) for action in choices)

    assert times_taken("1n4k1/5ppp/8/2q5/1B6/8/5PPP/5K2 w - - 0 30") == 100
    assert 50 < times_taken("6k1/B4ppp/8/8/8/4q3/6PP/7K w - - 0 30") < 100


@pytest.mark.parametrize(
    ("level", "name", "position"),
    [
        *((level, "chess", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1") for level in LEVELS[:5]),
        *((level, "checkers", "B:WK19:BK1,K2,K3") for level in ("child", "beginner", "club")),
        ("child", "draughts", "W:W31,32,33,34,K50:B3,4"),
    ],
)
def test_a_low_level_finishes_a_won_game(level, name, position):
    agents = [make_agent(spec, name) for spec in (level, "minimax:nodes=500")]
    state, rng = load(name).start(position), np.random.default_rng(0)
    while not state.outcome:
        state = state.play(agents[state.mover].choose(state.view(state.mover), rng))
    assert state.returns()[0] == 1


@pytest.mark.parametrize("name", ["yatzy", "yahtzee"])
def test_master_watches_its_rivals_sheets_and_alone_is_exact(name):
    assert spec_of("master", load(name, players=2)).startswith("mcts:leaf=network")
    assert spec_of("master", load(name, players=1)) == "exact"
    uncovered = load({"yatzy": "yatzy:forced=true", "yahtzee": "yahtzee:free_joker=true"}[name])
    assert (levels_of(uncovered)[-2:], spec_of("master", uncovered)) == (
        ("casual", "master"),
        "exact",
    )
