import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections import Counter

import pytest

from coffret.agents import make_agent
from coffret.cli.match import match as match_command
from coffret.cli.tournament import tournament as tournament_command
from coffret.eval import match, tournament
from coffret.eval.schedule import Schedule
from coffret.rules import CoffretError


def tallies(result):
    return [(agent.wins, agent.draws, agent.losses) for agent in result.agents]


def dice(record):
    return tuple(move for move in record.moves if move not in ("keep", "drop"))


@pytest.mark.parametrize(("seats", "agents"), [(2, 2), (3, 2), (4, 2), (4, 3), (4, 4), (6, 4)])
def test_on_each_deal_every_agent_has_every_seat_once(seats, agents):
    jobs = Schedule(seats, (tuple(range(agents)),), 2 * agents)
    sittings = Counter((job.deal, *sitting) for job in jobs for sitting in enumerate(job.seating))
    assert (len(sittings), set(sittings.values())) == (2 * seats * agents, {1})


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_two_agents_play_exactly_n_games_over_shared_dice(guest, seats):
    result = match(guest("Loaded", players=seats), [guest("Last"), guest("First")], games=5)
    assert (result.games, tallies(result)) == (5, [(5, 0, 0), (0, 0, 5)])
    a, b, c, d, e = map(dice, result.records)
    assert a == b != c == d != e


def test_the_same_spec_twice_is_two_agents(guest):
    result = match(guest("Loaded"), [guest("Last")] * 2, games=20)
    assert tallies(result)[0] == tallies(result)[1]
    assert [agent.label[-2:] for agent in result.agents] == ["#1", "#2"]
    assert [agent.return_margin for agent in result.agents] == [0, 0]  # the luck cancels
    first, second = match("mill", ["random", "random"], games=2).records
    assert first.moves != second.moves


def test_solo_agents_are_compared_on_the_same_dice(guest):
    agents = [guest("Last"), guest("Last"), guest("First")]
    result = tournament(guest("Loaded", players=1), agents, games=6)
    assert (result.games, len(result.records)) == (6, 18)
    assert tallies(result) == [(0, 6, 0), (0, 6, 0), (0, 0, 6)]
    assert result.agents[0].mean_score == result.agents[1].mean_score > 3
    assert result.agents[0].rating > result.agents[2].high


def test_openings_vary_and_are_the_same_for_each_side_and_pairing(guest):
    result = tournament("mill", [guest("First"), guest("Last"), "heuristic"], games=8)
    openings = Counter(record.moves[: record.opening] for record in result.records)
    assert list(openings.values()) == [6] * 4
    assert (result.games, [sum(tally) for tally in tallies(result)]) == (24, [16] * 3)


def test_workers_do_not_change_results_but_the_seed_does(guest):
    agents = ["heuristic", "random", guest("Counting"), guest("Faulty", fault="exit")]
    alone = tournament("mill", agents, games=3, seed=7)
    assert tournament("mill", agents, games=3, seed=7, workers=2) == alone
    assert tournament("mill", agents, games=3, seed=8).records != alone.records


def test_a_dead_worker_is_reported(guest):
    with pytest.raises(CoffretError, match="worker died"):
        match("mill", [guest("Faulty", fault="die"), "random"], games=4, workers=2)
    assert not multiprocessing.active_children()


def test_a_bad_spec_fails_before_any_game_or_file(guest, tmp_path):
    log, out = tmp_path / "log", tmp_path / "t.db"
    with pytest.raises(CoffretError, match="did you mean 'random'"):
        tournament("mill", [guest("Logged", log=log), "random", "rando"], out=out, workers=2)
    assert log.read_text().split()[::2] == ["made", "close"]
    assert not out.exists()


@pytest.mark.parametrize(
    ("agents", "settings", "message"),
    [
        (["random"], {}, "more agents"),
        (["random"] * 3, {}, "play a tournament"),
        ("random", {}, "as a list"),
        (["random", 3], {}, "neither a spec"),
        (["random"] * 2, {"games": 0}, "games must be"),
        (["random"] * 2, {"games": 2.5}, "games must be"),
        (["random"] * 2, {"seed": -1}, "seed must be"),
        (["random"] * 2, {"workers": 0}, "workers must be"),
        (["random", make_agent("random", "mill")], {"workers": 2}, "need specs"),
    ],
)
def test_bad_requests_are_refused(agents, settings, message):
    with pytest.raises(CoffretError, match=message):
        match("mill", agents, **settings)


def test_json_has_the_promised_keys_and_is_alone_on_stdout(guest, capsys):
    keys = {"spec", "wins", "draws", "losses", "mean_return", "mean_score"}
    for command, more in (match_command, set()), (tournament_command, {"rating", "low", "high"}):
        command("mill", ["heuristic:name=Ann", guest("Counting")], games=3, as_json=True)
        out, err = capsys.readouterr()
        printed = json.loads(out)
        assert (printed["games"], printed["agents"][0]["spec"]) == (3, "heuristic:name=Ann")
        assert [set(agent) for agent in printed["agents"]] == [keys | more] * 2
        assert "3/3" in err


def test_the_table_ranks_agents_and_shows_forfeits(guest, capsys):
    agents = [guest("Faulty", fault="raise", name="Bob"), "random:name=[Ann]"]
    tournament_command("mill", agents, games=10)
    out = capsys.readouterr().out
    assert out.index("[Ann]") < out.index("10-0-0") < out.index("Bob") < out.index("0-0-10")
    assert "Bob: 10 forfeits\n  10 x RuntimeError: out of ideas" in out


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
def test_ctrl_c_closes_agents_and_leaves_no_worker(guest, tmp_path):
    log = tmp_path / "log"
    log.touch()
    # A test run started in the background would pass on an ignored SIGINT.
    code = "import signal; signal.signal(2, signal.default_int_handler); import coffret.cli as c"
    words = ["match", "mill", guest("Logged", log=log, stall=1), "random", "--workers", "2"]
    command = [sys.executable, "-c", f"{code}; c.main()", *words]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        try:
            while log.read_text().count("stalled") < 2:
                assert run.poll() is None, run.stderr.read()
                time.sleep(0.05)
            os.killpg(run.pid, signal.SIGINT)
            errors = run.communicate(timeout=120)[1]
        finally:
            run.kill()
    assert (run.returncode, "Traceback" in errors) == (130, False)
    calls = [line.split() for line in log.read_text().splitlines()]
    for pid in (pid for word, pid in calls if word == "stalled"):
        assert ["close", pid] in calls
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)
