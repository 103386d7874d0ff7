"""What reviews say of chess, backgammon, cards and solo games, and how their graphs behave."""

import pickle
import threading
from itertools import pairwise

import msgspec
import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.agents.external.engine import find_program
from coffret.eval.reviews import wording
from coffret.eval.reviews.advice import attempt, best_turns, fault, purpose
from coffret.eval.reviews.data import Review
from coffret.eval.reviews.decisions import decisions_in
from coffret.eval.reviews.judges import judge_for
from coffret.eval.reviews.judges.base import result_of
from coffret.eval.reviews.review import review
from coffret.eval.reviews.work import Work
from coffret.rules import CoffretError, load
from coffret.rules.core.messages import translate
from coffret.rules.interface import last_action, line_to, read_actions

OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr("coffret.eval.reviews.work.EFFORT", 0.04)


def line(state, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        state = state.play(move)
    return line_to(state)


def self_play(spec, *agents, seed=0):
    game, rng = load(spec), np.random.default_rng(seed)
    players, state = [make_agent(agent, game) for agent in agents], game.start()
    while not (state := state.resolve(rng)).outcome:
        state = state.play(players[state.mover % len(players)].choose(state.view(state.mover), rng))
    return line_to(state)


@pytest.mark.parametrize("name", ["chess", "mill"])
def test_the_list_holds_every_fall_of_the_graph_and_nothing_else(name):
    found = review(states := self_play(name, "random", seed=3)[:25])
    falls, least = {}, judge_for(states[0].game, None, Work()).thresholds.inaccuracy
    for (index, before), (_, after) in pairwise(found.chances):
        if (loss := before[states[index].mover] - after[states[index].mover]) >= least:
            falls[index] = pytest.approx(loss)
    assert {each.index: each.loss for each in found.mistakes} == falls
    assert len(falls) > (6 if name == "chess" else 2)
    for each in found.mistakes:
        assert each.better != each.played
        line(states[each.index], [*each.better, *each.line])  # raises unless it is legal


def test_a_sacrifice_that_the_game_proves_right_is_no_mistake():
    start = load("chess").start("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 6 11")
    moves = "Qxh7+ Kxh7 Nxf6+ Kh6 Neg4+ Kg5 h4+ Kf4 g3+ Kf3 Be2+ Kg2 Rh2+ Kg1 Kd2#"
    found = review(line(start, moves))
    assert not found.mistakes
    assert found.evaluations[0][1].mate in (7, 8)
    assert found.evaluations[-1][1].mate == 1


def test_a_review_reports_its_progress_and_can_be_kept():
    told = []
    found = review(line(load("chess").start(), SCHOLAR), progress=lambda *done: told.append(done))
    assert told == sorted(set(told)) and len(told) > 3 and told[-1] == (100, 100)
    plain = msgspec.json.encode(pickle.loads(pickle.dumps(found)))  # messages become plain text
    assert msgspec.json.decode(plain, type=Review) == found
    assert found.ratings[0].accuracy > found.ratings[1].accuracy


@pytest.mark.parametrize("spec", ["chess", "backgammon", "domino", "solitaire"])
def test_a_review_stops_midway(spec):
    stop, told = threading.Event(), []

    def progress(done, total):
        told.append(done)
        stop.set()

    with pytest.raises(CoffretError, match="stopped"):
        review(self_play(spec, "random")[:60], stop, progress)
    assert len(told) == 1


def test_a_resigned_game_ends_at_its_result():
    found = review(line(load("chess").start(), "e4 e5"), places=(2, 1))
    assert found.chances[0] == (0, [0.5, 0.5])
    assert found.chances[-1] == (2, [0, 1])
    assert not found.mistakes


@pytest.mark.parametrize("agent", ["minimax:depth=3", "heuristic", "uci:cmd=stockfish,nodes=5000"])
def test_another_agent_may_judge(agent):
    if agent.startswith("uci") and not find_program("stockfish"):
        pytest.skip("needs Stockfish")
    states = line(load("chess").start(), SCHOLAR)
    found = review(states, agent=agent)
    assert (found.agent, found.mistakes[0].played_text) == (agent, "Nf6")
    assert found.mistakes[0].severity == "blunder"
    assert best_turns(states[-2], 2, agent).turns[0].text == "Qxf7#"


def test_the_best_moves_come_with_values_and_lines():
    state = load("chess").start("4k3/8/8/8/8/8/R7/1R2K3 w - - 0 1")
    turns = best_turns(state, 3).turns
    assert {turn.text for turn in turns[:2]} == {"Ra7", "Rb7"}
    assert [turn.evaluation.mate for turn in turns[:2]] == [2, 2]
    assert line(state, [*turns[0].actions, *turns[0].line])[-1].outcome.reason == "checkmate"
    assert wording.value_text(turns[0], "chances") == "100% (#2)"


def test_an_attempt_passes_if_a_review_would_let_it():
    state = line(load("chess").start(), SCHOLAR)[5]
    passed = {
        move: attempt(state, read_actions(state, move, "en")).good for move in ("g6", "Qe7", "d6")
    }
    assert passed == {"g6": True, "Qe7": True, "d6": False}
    state = load("backgammon").start(OPENING_31)
    with pytest.raises(CoffretError, match="whole turn"):
        attempt(state, state.legal_actions()[:1])


@pytest.mark.parametrize("agent", [None, "gnubg:plies=1"])
def test_a_checker_error_is_counted_in_equity(agent):
    if agent and not find_program("gnubg"):
        pytest.skip("needs GNU Backgammon")
    found = review(line(load("backgammon").start(OPENING_31), ["24/23 13/10"]), agent=agent)
    (mistake,) = found.mistakes
    assert (found.unit, mistake.kind) == ("equity", "checker")
    assert sorted(mistake.better_text.split()) == ["6/5", "8/5"]
    assert mistake.loss == pytest.approx(0.17, abs=0.04)  # by published rollouts
    assert found.ratings[0].error_rate == mistake.loss


@pytest.mark.parametrize(
    ("spec", "target"), [("backgammon:cube=true", 0), ("backgammon:target=7", 7)]
)
def test_cube_errors_are_rated_apart(spec, target):
    start = load(spec).start(f"XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:{target}:10")
    found = review(line(start, "double drop"))
    dropped, doubled = found.mistakes
    assert (dropped.better_text, doubled.better_text) == ("take", "roll")
    assert dropped.kind == doubled.kind == "cube"
    assert 1 < dropped.loss < 1.4 and 0.15 < doubled.loss < 0.45
    assert found.ratings[1].kinds["cube"].error_rate == dropped.loss
    assert review(line(start, "roll")).ratings[0].decisions == 0  # not close, so it does not count


def test_every_joker_thrown_away_early_is_named():
    game, rng = load("rami:hands=1"), np.random.default_rng(0)
    rival, thrown = make_agent("heuristic", game), []
    while len(thrown) < 2:
        state, thrown = game.start(), []
        while not (state := state.resolve(rng)).outcome and len(state.view(0).history) < 45:
            texts = {state.notation(action): action for action in state.legal_actions()}
            if state.mover == 0 and "discard *" in texts:
                thrown.append(len(line_to(state)) - 1)
                state = state.play("discard *")
            elif state.mover == 0:
                state = state.play("draw" if "draw" in texts else min(texts.values()))
            else:
                state = state.play(rival.choose(state.view(1), rng))
    found, states = review(line_to(state)), line_to(state)
    said = {each.index: fault(states[each.index], each) for each in found.mistakes}
    assert [said[index] for index in thrown] == ["throws a joker away"] * len(thrown)
    assert found.unit == "points"


def test_a_missed_way_out_is_named_at_romme():
    start = load("romme").start("racks=r1,r2,r3/k1,k5 table=y1-3/y4-6 opened=1,2 turn=1")
    found = review(line(start, ["draw"]))
    assert fault(start, found.mistakes[0]) == "could have gone out"
    assert (found.mistakes[0].severity, found.chances) == ("blunder", [])


def test_random_gin_is_blamed_and_the_networks_is_not(monkeypatch):
    monkeypatch.setattr("coffret.eval.reviews.work.EFFORT", 0.15)
    found = review(self_play("gin_rummy:hands=2", "random", "policy"))
    assert {mistake.seat for mistake in found.mistakes} == {0}
    assert found.ratings[0].accuracy < 80


def test_a_verdict_does_not_depend_on_cards_that_the_seat_could_not_see():
    states, rng = self_play("gin_rummy:hands=1", "random", "policy"), np.random.default_rng(0)
    state = next(each for each in states if each.mover == 0 and len(each.legal_actions()) > 5)
    worlds = [state.view(0).sample(rng) for _ in range(2)]
    assert worlds[0] != worlds[1]
    assert best_turns(worlds[0]) == best_turns(worlds[1])
    assert len({attempt(world, state.legal_actions()[:1]) for world in worlds}) == 1


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ("liar_dice", "These decisions could not be judged."),
        ("old_maid", "There was no choice to judge."),
    ],
)
def test_a_game_that_was_not_judged_is_not_called_faultless(spec, said):
    found = review(self_play(spec, "random"))
    assert not found.mistakes
    assert [wording.no_mistakes_text(rating) for rating in found.ratings] == [said, said]
    assert [rating.accuracy for rating in found.ratings] == [None, None]


@pytest.mark.parametrize(
    ("spec", "level"),
    [("old_maid:players=4", 0.75), ("ludo", 0.25), ("yatzy", 0.5), ("tiddlywinks", 0.5)],
)
def test_a_graph_begins_level_and_ends_at_the_result(spec, level, monkeypatch):
    monkeypatch.setattr("coffret.eval.reviews.work.EFFORT", 0.12)
    states = self_play(spec, "heuristic")
    graph = review(states).chances
    assert graph[0] == (0, pytest.approx([level] * states[0].game.players, abs=0.02))
    assert graph[-1] == (len(states) - 1, [place == 1 for place in states[-1].outcome.places])
    assert len(graph) > 3


@pytest.mark.parametrize("spec", ["old_maid:players=3", "domino:target=30", "yatzy"])
def test_a_graph_is_calibrated(spec):
    game, work, rng = load(spec), Work(), np.random.default_rng(0)
    work.effort = 0.005
    judge, agent, pairs = judge_for(game, None, work), make_agent("heuristic", game), []
    for _ in range(150):
        state = game.start()
        while not (state := state.resolve(rng)).outcome:
            state = state.play(agent.choose(state.view(state.mover), rng))
        states = line_to(state)
        moment = int(rng.integers(len(states) // 2, len(states)))
        chances = judge.assess(states, [], [moment]).chances[moment]
        pairs.append(max(zip(chances, result_of(state.outcome.places), strict=True)))
    said, seen = np.array(pairs).T  # of each game's favourite
    assert said.mean() > 0.7
    assert abs(said.mean() - seen.mean()) < 3 * np.sqrt((said * (1 - said)).sum()) / len(said)


def test_solitaire_is_reviewed_in_pegs():
    states = self_play("solitaire", "heuristic")
    found, left = review(states), states[-1].scores()[0]
    assert (found.unit, found.graph_unit) == ("points", "points")
    assert (found.chances[0][1], found.chances[-1][1]) == ([1], [left])
    assert sum(mistake.loss for mistake in found.mistakes) == left - 1 > 0


def test_yatzy_alone_is_reviewed_in_points_that_add_up():
    states = self_play("yatzy:players=1", "random")
    found = review(states)
    first, last, rating = found.chances[0][1][0], found.chances[-1][1][0], found.ratings[0]
    assert (first, last) == (pytest.approx(248.44, abs=0.01), states[-1].scores()[0])
    assert first + found.luck[0] - rating.error_rate * rating.decisions == pytest.approx(last)


@pytest.mark.parametrize(
    ("name", "position", "turn", "english", "french"),
    [
        ("chess", "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1", "Nc7+", "forks the king and the rook", None),
        ("chess", None, "Nf3", "develops the knight", "développe le cavalier"),
        ("chess", None, "a3", "", ""),
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8#", "wins the game", None),
        ("chess", "r5k1/5ppp/8/8/8/8/5PPP/6K1 w - - 0 1", "h3", "stops a mate", "pare un mat"),
        ("backgammon", OPENING_31, "8/5 6/5", "makes the 5-point", "fait la case 5"),
        ("draughts", "W:W32,45:B27,5", "32x21", "takes a piece", "prend une pièce"),
    ],
)
def test_a_hint_says_what_it_achieves(name, position, turn, english, french):
    state = load(name).start(position)
    said = purpose(state, [last_action(each) for each in line(state, [turn])[1:]])
    assert said == english
    assert french is None or translate(said, "fr") == french


def test_mills_are_threatened_blocked_and_made():
    states = line(load("mill").start(), "a1 b2 a4 a7 d1 d2 g1xb2")
    said = [purpose(states[i], [last_action(states[i + 1])]) for i in (2, 3)]
    assert said == ["threatens a mill", "blocks a mill"]
    assert purpose(states[6], [last_action(each) for each in states[7:]]) == "makes a mill"


@pytest.mark.parametrize(
    "spec",
    [
        "chess",
        "checkers",
        "mill",
        "backgammon:cube=true",
        "dada",
        "yahtzee",
        "rummy:hands=1",
        "gin_rummy:hands=1",
        "rami:hands=1",
        "romme",
        "domino:hands=1",
    ],
)
def test_every_turn_can_be_put_in_words_and_some_are(spec):
    turns = decisions_in(self_play(spec, "heuristic"))[:60]
    turns += decisions_in(self_play(spec, "heuristic", seed=1))[-2:]
    assert {purpose(turn.before, turn.actions) for turn in turns} - {""}
