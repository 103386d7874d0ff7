from collections import Counter

import numpy as np
import pytest

from coffret.eval import GameRecord, match
from coffret.eval.seeds import agent_rng, derive, next_chance
from coffret.rules import CoffretError, View, catalogue, load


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


@pytest.mark.parametrize("name", catalogue())
def test_records_replay_to_their_results(name):
    record = match(name, ["heuristic", "random"], games=1).records[0]
    state = record.replay()
    assert not record.forfeits
    assert (state.outcome.places, state.outcome.reason) == (record.places, record.reason)
    assert (tuple(state.scores()), tuple(state.returns())) == (record.scores, record.returns)
    assert GameRecord.from_json(record.to_json()) == record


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
def test_a_fault_forfeits_with_its_reason(guest, fault, reason):
    result = match("mill", [guest("Faulty", fault=fault), "random"], games=2)
    faulty, sound = result.agents
    assert (faulty.losses, faulty.mean_return, faulty.mean_score) == (2, -1, 0)
    assert (sound.wins, sound.mean_return, sound.mean_score) == (2, 1, 1)
    for seat, record in enumerate(result.records):
        (forfeit,) = record.forfeits
        assert (record.reason, forfeit.seat) == ("forfeit", seat)
        assert reason in forfeit.reason
        assert GameRecord.from_json(record.to_json()) == record


@pytest.mark.parametrize("own_game", [True, False])
def test_a_stand_in_finishes_and_the_forfeiter_comes_last(guest, own_game):
    game = guest("Loaded", players=3) if own_game else "ludo:players=3"
    agents = [guest("Faulty", fault="raise"), guest("First"), guest("Last")]
    for record in match(game, agents, games=3).records:
        (forfeit,) = record.forfeits
        assert record.replay().outcome.reason == record.reason
        assert (record.places[forfeit.seat], record.returns[forfeit.seat]) == (3, -1)
        assert sum(record.returns) == pytest.approx(0)


def test_the_earlier_forfeit_ranks_lower(guest):
    faulty = guest("Faulty", fault="raise")
    (record,) = match(guest("Loaded", players=3), [faulty, faulty, "random"], games=1).records
    assert (record.places, record.reason) == ((3, 2, 1), "forfeit")


def test_forfeiting_one_of_two_seats_loses_the_game(guest):
    agents = [guest("Faulty", fault="raise", seat=0), guest("First")]
    result = match(guest("Loaded", players=4), agents, games=1)
    assert result.records[0].places[2] == 1
    assert [agent.wins for agent in result.agents] == [0, 1]


def test_a_forfeit_alone_is_a_loss(guest):
    (agent,) = match(guest("Loaded", players=1), [guest("Faulty", fault="raise")], games=2).agents
    assert (agent.losses, agent.mean_return) == (2, 0)


@pytest.mark.parametrize("workers", [1, 2])
def test_each_seat_has_its_own_agent_reset_before_each_game_and_closed(guest, tmp_path, workers):
    log = tmp_path / "log"
    match(
        guest("Loaded", players=4), [guest("Logged", log=log), "random"], games=6, workers=workers
    )
    calls = Counter(line.split()[0] for line in log.read_text().splitlines())
    assert calls["new_game"] == 12
    assert calls["made"] == calls["close"] == (2 if workers == 1 else 5)
