import chess
import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.agents.search.alphabeta.hooks import FORCING
from coffret.agents.search.alphabeta.searcher import hooks_of
from coffret.rules import OVER, Clock, CoffretError, load
from coffret.rules.core.machine import invoke
from coffret.rules.core.records import Moves
from coffret.rules.jit import address, entry_of

GAMES = ["chess", "draughts", "checkers", "mill"]
UNDERPROMOTIONS = ("=N", "=B", "=R")


def rng(seed=0):
    return np.random.default_rng(seed)


def random_line(game, seed=0):
    """The live states of one random game."""
    dice, state = rng(seed), game.start()
    while state.mover != OVER:
        yield state
        state = state.play(dice.choice(state.legal_actions()))


def run(kernel, state, *arguments):
    return invoke(entry_of(kernel), address(state._record), *arguments)


def play_out(state, agents, seed=0):
    dice = rng(seed)
    while state.mover != OVER:
        state = state.play(agents[state.mover].choose(state.view(state.mover), dice))
    return state


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("budget", ["nodes=2000", "depth=2,noise=80"])
def test_the_compiled_player_chooses_alike_whatever_came_before(name, budget):
    game = load(name)
    agent, used = (make_agent(f"minimax:{budget}", game) for _ in range(2))
    for seed, state in enumerate(list(random_line(game))[:60:5]):
        view = state.view(state.mover)
        used.think(game.start().view(0), rng(), seconds=0.001)
        assert used._ask(used.compiled, view, rng(seed)) == agent.choose(view, rng(seed))


def test_an_agent_that_watches_the_time_has_no_compiled_player():
    assert make_agent("minimax:seconds=1", "mill").compiled is None


def test_each_depth_is_reported_with_a_legal_line():
    state, reports = load("chess").start().play("e4"), []
    action = make_agent("minimax", "chess").think(
        state.view(1), rng(), depth=7, report=reports.append
    )
    assert [report.depth for report in reports] == list(range(1, 8))
    assert reports[0].nodes < reports[-1].nodes
    assert (reports[-1].line[0], reports[-1].mate) == (action, None)
    assert len(reports[-1].line) >= 5
    for step in reports[-1].line:
        state = state.play(step)


def test_a_mate_is_reported_from_both_sides():
    state = load("chess").start("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16")
    agent = make_agent("minimax", "chess")
    for plies in (3, -2, 1):
        reports = []
        state = state.play(agent.think(state.view(state.mover), rng(), report=reports.append))
        assert reports[-1].mate == plies


def test_a_search_can_be_kept_to_some_actions():
    view = load("chess").start().view(0)
    among = [action for action in view.legal_actions() if view.notation(action) in ("a3", "Nh3")]
    assert make_agent("minimax", "chess").think(view, rng(), nodes=500, among=among) in among


def test_only_timed_play_remembers_and_only_until_a_new_game():
    agent = make_agent("minimax:seconds=600", "checkers")

    def nodes_for_eight_plies():
        clock, nodes = Clock(), []

        def report(progress):
            nodes.append(progress.nodes)
            if progress.depth == 8:
                clock.stop.set()

        agent.think(load("checkers").start().view(0, clock), rng(), report=report)
        return nodes[7]

    first, second = nodes_for_eight_plies(), nodes_for_eight_plies()
    agent.new_game()
    assert second < first == nodes_for_eight_plies()


def test_noise_varies_the_move_but_loses_no_more_than_its_size():
    view = load("chess").start("rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR b KQkq -").view(1)
    values = dict(make_agent("minimax:depth=3", "chess").analyse(view, rng()))
    noisy = make_agent("minimax:depth=3,noise=60", "chess")
    chosen = {noisy.choose(view, rng(seed)) for seed in range(20)}
    assert len(chosen) >= 3
    assert min(values[action] for action in chosen) > max(values.values()) - 1.5


@pytest.mark.parametrize("name", GAMES)
def test_the_quick_list_holds_every_urgent_move(name):
    game, urgent = load(name), 0
    hooks = hooks_of(game)
    for state in (state for seed in range(4) for state in random_line(game, seed)):
        if run(hooks.tactical_state, state) != FORCING:
            run(hooks.captures, state, address(moves := Moves()))
            legal = set(state.legal_actions())
            wanted = {action for action in legal if run(hooks.capture_score, state, action)}
            wanted -= {a for a in wanted if state.notation(a).rstrip("+#")[-2:] in UNDERPROMOTIONS}
            assert wanted <= set(moves.items[: moves.count]) <= legal
            urgent += len(wanted)
    assert urgent > 3


def test_moves_said_to_force_are_checks():
    game, checks = load("chess"), 0
    for state in list(random_line(game))[:150]:
        board = chess.Board(state.position)
        for action in state.legal_actions():
            if run(hooks_of(game).gives_check, state, action):
                assert board.gives_check(board.parse_san(state.notation(action)))
                checks += 1
    assert checks > 20


@pytest.mark.parametrize(
    "position",
    [
        "8/8/8/4k3/8/8/8/KQ6 w - -",
        "8/8/8/4k3/8/8/8/KR6 w - -",
        "8/8/4k3/8/8/4K3/4P3/8 w - -",
        "8/5pk1/6p1/8/8/6P1/5PK1/R7 w - -",
    ],
)
def test_won_chess_endings_are_won(position):
    agent = make_agent("minimax:nodes=30000", "chess")
    assert play_out(load("chess").start(position), [agent, agent]).outcome.reason == "checkmate"


@pytest.mark.parametrize(
    ("spec", "game", "cause"),
    [
        ("minimax:noise=-1", "mill", "0 to 1000"),
        ("minimax:evaluator=best", "mill", "hand"),
        ("minimax:path=nowhere", "mill", "no such file"),
        ("minimax:path=nowhere", "wolf_and_lambs", "leave out path="),
        ("minimax:path=nowhere,evaluator=hand", "mill", "leave out path="),
        ("minimax:path=tests/models/mill-v1.safetensors", "mill", "--algo evaluator"),
    ],
)
def test_mistakes_are_explained(spec, game, cause):
    with pytest.raises(CoffretError, match=cause):
        make_agent(spec, game)


@pytest.mark.parametrize(
    ("name", "position"), [("checkers", "B:WK32:BK1,K2"), ("draughts", "W:WK46,K47,K48,K49:BK3")]
)
def test_won_draughts_endings_are_won_against_random(name, position):
    start = load(name).start(position)
    agents = [make_agent("minimax:depth=6", name), make_agent("random", name)]
    agents = agents[::-1] if start.mover else agents
    assert (
        sum(play_out(start, agents, seed).returns()[start.mover] == 1 for seed in range(20)) >= 19
    )


@pytest.mark.parametrize("name", GAMES)
def test_the_best_lines_are_those_of_a_search_of_every_move(name):
    state = next(each for each in random_line(load(name), 3) if len(each.legal_actions()) > 6)
    agent, view = make_agent("minimax:depth=3", name), state.view(state.mover)
    values = dict(ranked := agent.analyse(view, rng()))
    worst = ranked[-1][0]
    lines = agent.best_lines(view, rng(), 3, also=[worst])
    assert [(line.rank, line.depth) for line in lines] == [(1, 3), (2, 3), (3, 3), (4, 3)]
    assert [line.value / 100 for line in lines] == [v for _, v in (*ranked[:3], ranked[-1])]
    assert all(values[line.line[0]] == line.value / 100 for line in lines)
    assert len({line.line[0] for line in lines}) == 4


def test_lines_that_a_budget_cuts_short_are_all_of_one_depth():
    agent, start = make_agent("minimax", "chess"), load("chess").start()
    lines = agent.best_lines(start.view(0), rng(), 50, nodes=20_000)
    assert len(lines) == 20 and len({line.depth for line in lines}) == 1
    assert lines == agent.best_lines(start.view(0), rng(), 50, nodes=20_000)
    for line in lines:
        state = start
        for action in line.line:
            state = state.play(action)


def test_it_tells_what_it_thought_of_its_move():
    game = load("chess")
    agent = make_agent("minimax:depth=3", game)
    agent.choose(game.start("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1").view(0), rng())
    assert agent.last_evaluation == (299.99, 1, 1)
    agent.choose(game.start("R5k1/5pp1/7p/8/8/8/8/4K3 b - - 0 1").view(1), rng())  # forced
    assert agent.last_evaluation is None


@pytest.mark.parametrize("limit", ["depth=7,seconds=600", "nodes=60000"])
def test_threads_share_a_search(limit):
    state = load("chess").start("r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1")
    agent = make_agent(f"minimax:{limit},threads=3,hash=1", "chess")
    assert agent.compiled is None
    assert state.notation(agent.choose(state.view(0), rng())) == "Nf6+"
    agent.choose(load("chess").start().view(0), rng())
    assert all(helper.nodes for helper in agent._searcher._helpers)


def test_hash_bounds_the_table_and_leaves_small_searches_alone():
    view = load("chess").start().view(0)
    small, usual = (make_agent(f"minimax:nodes=5000{more}", "chess") for more in (",hash=3", ""))
    assert small._searcher._tt.nbytes == 2 << 20 and usual._searcher._tt.nbytes == 32 << 20
    assert small.best_lines(view, rng(), 1) == usual.best_lines(view, rng(), 1)


def test_searches_that_remember_share_their_tables_until_a_new_game():
    game = load("chess")
    agent, view = make_agent("minimax", game), game.start().play("e4").view(1)

    def nodes():
        found = agent.best_lines(view, np.random.default_rng(0), 1, depth=9, remembers=True)
        return found[0].nodes

    first, second = nodes(), nodes()
    agent.new_game()
    assert nodes() == first > 2 * second
