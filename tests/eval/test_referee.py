from collections import Counter

import numpy as np
import pytest

from coffret.eval import match
from coffret.eval.referee import interpreted
from coffret.eval.referee.seeds import agent_rng, derive, next_chance
from coffret.rules import CoffretError, View, load


def test_seeds_tell_labels_apart():
    seeds = [derive(0), derive(0, 1), derive(0, "1"), derive(0, 1, 2), derive(0, 12), derive(2**99)]
    assert len(set(seeds)) == len(seeds)
    assert all(0 <= seed < 2**63 for seed in seeds)
    assert derive(np.int64(3), np.int8(1)) == derive(3, 1)
    assert agent_rng(5, 0).random() == agent_rng(5, 0).random() != agent_rng(5, 1).random()
    assert agent_rng(5).bit_generator.seed_seq.entropy not in (5, derive(5, "chance"))


def test_chance_follows_its_probabilities_and_successive_throws_are_independent(guest):
    first = load(guest("Loaded")).start()
    second = first.play(1).play("keep")
    pairs = Counter((next_chance(first, n), next_chance(second, n)) for n in range(4410))
    expected = {(a, b): 10 * a * b for a in range(1, 7) for b in range(1, 7)}
    assert sum((pairs[pair] - n) ** 2 / n for pair, n in expected.items()) < 67  # chi-square, 0.1%
    with pytest.raises(CoffretError, match="pending"):
        next_chance(first.play(1), 0)


def test_agents_get_only_their_own_views():
    seen = set()

    class Watcher:
        def choose(self, view, rng):
            seen.add((type(view), view.seat, view.mover))
            return np.int64(view.legal_actions()[0])

    result = match("mill", [Watcher(), "random"], games=2)
    assert seen == {(View, 0, 0), (View, 1, 1)}
    assert not result.agents[0].forfeits


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("raise", "RuntimeError: out of ideas"),
        ("exit", "SystemExit: 3"),
        ("new_game", "OSError: no table"),
        ("illegal", "1000000 is not legal"),
        ("none", "not None"),
        ("text", "not 'keep'"),
        ("float", "not 1.0"),
    ],
)
def test_a_fault_forfeits_with_its_reason(local, fault, reason):
    result = match("mill", [local("Faulty", fault=fault), "random"], games=2)
    faulty, sound = result.agents
    assert (faulty.losses, faulty.mean_return, faulty.mean_score) == (2, -1, 0)
    assert (sound.wins, sound.mean_return, sound.mean_score) == (2, 1, 1)
    for seat, record in enumerate(result.records):
        (forfeit,) = record.forfeits
        assert (record.reason, forfeit.seat) == ("forfeit", seat)
        assert reason in forfeit.reason


@pytest.mark.parametrize("own_game", [True, False])
def test_a_stand_in_finishes_and_the_forfeiter_comes_last(guest, local, own_game):
    game = guest("Loaded", players=3) if own_game else "ludo:players=3"
    agents = [local("Faulty", fault="raise"), local("First"), local("Last")]
    for record in match(game, agents, games=3).records:
        (forfeit,) = record.forfeits
        assert record.replay(load(game)).outcome.reason == record.reason
        assert (record.places[forfeit.seat], record.returns[forfeit.seat]) == (3, -1)
        assert sum(record.returns) == pytest.approx(0)


def test_the_earlier_forfeit_ranks_lower(guest, local):
    faulty = local("Faulty", fault="raise")
    (record,) = match(guest("Loaded", players=3), [faulty, faulty, "random"], games=1).records
    assert (record.places, record.reason) == ((3, 2, 1), "forfeit")


def test_forfeiting_one_of_two_seats_loses_the_game(guest, local):
    agents = [local("Faulty", fault="raise", seat=0), local("First")]
    result = match(guest("Loaded", players=4), agents, games=1)
    assert result.records[0].places[2] == 1
    assert [agent.wins for agent in result.agents] == [0, 1]


def test_a_forfeit_alone_is_a_loss(guest, local):
    (agent,) = match(guest("Loaded", players=1), [local("Faulty", fault="raise")], games=2).agents
    assert (agent.losses, agent.mean_return) == (2, -1e9)  # the game declares no bounds


def test_a_record_does_not_import_its_game(guest):
    (record,) = match(guest("Loaded"), ["random"] * 2, games=1).records
    with pytest.raises(CoffretError, match="load that game yourself"):
        record.replay()
    assert len(record.states(load(guest("Loaded")))) == len(record.moves) + 1 == 13


class Slow:
    """Spends made-up seconds on each move, and notes its clocks."""

    now = 0.0

    def __init__(self, seconds):
        self.seconds, self.clocks = seconds, []

    def choose(self, view, rng):
        Slow.now += self.seconds
        self.clocks.append(view.clock)
        return rng.choice(view.legal_actions())


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(interpreted, "perf_counter", lambda: Slow.now)
    return Slow


def test_a_clock_for_so_many_turns_is_filled_again(slow):
    late, prompt = slow(3), slow(1)
    result = match("chess", [late, prompt], games=1, clock="3/8", max_turns=20)
    assert [(c.remaining, c.moves_to_go) for c in late.clocks] == [(8, 3), (5, 2), (2, 1)]
    assert (result.records[0].reason, result.records[0].tags["TimeControl"]) == ("time", "3/8")
    match("chess", [first := slow(1), slow(1)], games=1, clock="2/0:04+0.5", max_turns=14)
    seen = [(clock.remaining, clock.moves_to_go) for clock in first.clocks]
    assert seen[:5] == [(4, 2), (3.5, 1), (7, 2), (6.5, 1), (10, 2)]


def test_a_clock_runs_down_gains_its_increment_and_falls(slow):
    late, prompt = slow(3), slow(0.5)
    result = match("chess", [late, prompt], games=1, clock="8+1")
    assert [clock.remaining for clock in late.clocks] == [8, 6, 4, 2]
    assert [clock.remaining for clock in prompt.clocks] == [8, 8.5, 9]
    assert [clock.rival_remaining for clock in late.clocks] == [8, 8.5, 9, 9.5]
    assert [clock.rival_remaining for clock in prompt.clocks] == [6, 4, 2]
    (record,) = result.records
    assert (record.reason, record.places, record.seconds) == ("time", (2, 1), (12, 1.5))
    assert (record.tags["TimeControl"], result.agents[0].seconds_per_move) == ("8+1", 3)
    assert result.agents[0].forfeits == {"ran out of time": 1}


def test_a_rivals_clock_is_not_shown_where_there_are_secrets(slow):
    match("gin_rummy", [agent := slow(0), "random"], games=1, clock=10, max_turns=4)
    assert {(clock.remaining, clock.rival_remaining) for clock in agent.clocks} == {(10, None)}


def test_a_turn_of_several_actions_earns_one_increment(slow):
    agent = slow(0)
    settings = {"games": 1, "seed": 0, "clock": (10, 1), "max_turns": 6}
    record = match("backgammon", [agent, "random"], **settings).records[0]
    assert len(agent.clocks) >= 6
    assert {clock.remaining for clock in agent.clocks} == {10, 11, 12}
    assert (record.reason, record.truncated) == ("adjudication", True)


@pytest.mark.parametrize(("seconds", "losses"), [(1.0625, 0), (1.25, 1)])
def test_a_move_may_be_late_by_the_margin_only(slow, seconds, losses):
    result = match("chess", [agent := slow(seconds), "random"], games=1, move_time=1, max_turns=8)
    assert (result.agents[0].losses, agent.clocks[0].per_move) == (losses, 1)


def test_a_flag_that_falls_against_a_bare_king_is_a_draw(slow, tmp_path):
    for white, places in ("4K3", (1, 1)), ("R3K3", (1, 2)):
        (book := tmp_path / "book.epd").write_text(f"4k2q/8/8/8/8/8/8/{white} b - -")
        (record,) = match("chess", [slow(0), slow(9)], games=1, clock=1, book=book).records
        assert (record.reason, record.places) == ("time", places)


def test_nothing_is_compiled_or_loaded_on_the_clock(command):
    # Each kernel's first use costs an hour of made-up time.
    first = (
        "from coffret.eval.referee import interpreted;"
        " from coffret.rules.jit import cache; load = cache.load;"
        "loads = []; cache.load = lambda name: loads.append(name) or load(name);"
        "interpreted.perf_counter = lambda: 3600 * len(loads)"
    )
    words = "match mill minimax:depth=2 mcts:sims=5 --games 2 --move-time 5 --max-turns 30 --json"
    with command(*words.split(), first=first) as run:
        assert '"forfeits": []' in run.communicate()[0]


class Sure:
    """A judge that gives the first seat a fixed lead."""

    def __init__(self, lead):
        self.lead = lead

    def analyse(self, view, rng):
        return [(0, -self.lead if view.seat else self.lead)]


@pytest.mark.parametrize(("lead", "places", "turns"), [(-3, (2, 1), 5), (0.05, (1, 1), 80)])
def test_a_judge_ends_a_game_on_a_lasting_value(monkeypatch, lead, places, turns):
    monkeypatch.setattr(
        "coffret.eval.contests.runner.Runner._fresh_analyser", lambda self: Sure(lead)
    )
    limits = {"judge": "minimax", "win_at": 2, "draw_at": 0.1, "opening_turns": 0}
    (record,) = match("chess", ["random"] * 2, games=1, **limits).records
    assert (record.reason, record.places, len(record.moves)) == ("adjudication", places, turns)
    assert (sum(record.scores), sum(record.returns), record.truncated) == (1, 0, False)


def test_a_real_judge_gives_the_game_to_the_side_that_is_winning():
    result = match(
        "checkers", ["minimax:depth=3", "random"], games=2, judge="minimax:depth=2", win_at=0.5
    )
    assert (result.agents[0].wins, result.endings) == (2, {"adjudication": 2})


def test_the_players_adjudicate_only_what_both_report():
    limits = {"games": 2, "judge": "players", "win_at": 0.5}
    result = match("checkers", ["minimax:depth=5", "minimax:depth=1,noise=400"], **limits)
    assert (result.agents[0].wins, result.endings) == (2, {"adjudication": 2})
    silent = match("checkers", ["minimax:depth=5", "random"], **limits)
    assert silent.agents[0].wins == 2 and "adjudication" not in silent.endings


def test_results_are_values():
    one, other = (match("mill", ["random"] * 2, games=2, seed=1, sprt=True) for _ in range(2))
    for pair in (one, other), (one.agents[0], other.agents[0]), (one.records[0], other.records[0]):
        assert len(set(pair)) == 1
