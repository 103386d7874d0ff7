from functools import cache

import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.eval import match
from coffret.rules import OVER, Clock, load


def best(spec, state, clock=None):
    view = state.view(state.mover, clock)
    return state.notation(make_agent(spec, state.game).choose(view, np.random.default_rng(0)))


def test_minimax_finds_a_mate_with_a_sacrifice_and_counts_its_length():
    state = load("chess").start("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16")
    ranked = make_agent("minimax:depth=3", "chess").analyse(state.view(0), np.random.default_rng(0))
    assert (state.notation(ranked[0][0]), ranked[0][1]) == ("Qb8+", 299.97)


def test_minimax_looks_through_exchanges_at_its_horizon():
    assert best("minimax:depth=1", load("chess").start("4k3/8/2p5/3p4/8/8/3Q4/4K3 w - -")) != "Qxd5"


def test_minimax_knows_the_games_past():
    state = load("chess").start("6nk/8/8/8/8/8/8/1R1Q2K1 b - - 0 1")
    for move in ["Nh6", "Kg2", "Ng8", "Kg1", "Nh6", "Kg2", "Ng8"]:
        state = state.play(move)
    agent = make_agent("minimax:depth=2", "chess")
    values = dict(agent.analyse(state.view(0), np.random.default_rng(0)))
    (repeating,) = (action for action in values if state.notation(action) == "Kg1")
    assert values[repeating] == 0 < max(values.values())


def test_minimax_agrees_with_plain_search_on_forced_results():
    """Mill's turns of two actions make it the test of signs, bounds and the table."""

    @cache
    def forced(state, turns):
        if state.mover == OVER:
            return state.returns()[0]
        if turns == 0:
            return 0
        children = [state.play(action) for action in state.legal_actions()]
        values = [forced(child, turns - (not child.mid_turn)) for child in children]
        return max(values) if state.mover == 0 else min(values)

    game, rng, decided = load("mill", flying=False), np.random.default_rng(2), 0
    agent = make_agent("minimax:depth=3", game)
    for _ in range(15):
        line = [game.start()]
        while line[-1].mover != OVER:
            line.append(line[-1].play(rng.choice(line[-1].legal_actions())))
        for state in line[-7:-1]:
            for action, value in agent.analyse(state.view(state.mover), rng):
                child = state.play(action)
                if result := forced(child, 3 - (not child.mid_turn)):
                    assert value * result * (1 - 2 * state.mover) > 298
                    decided += 1
    assert decided > 30


def test_mcts_weighs_chance(pig):
    assert best("mcts:sims=3000", pig.start("a=0 b=29 turn=0 risk=20 rolling=0")) == "roll"
    game = load(pig, target=200)
    assert best("mcts:sims=3000", game.start("a=0 b=0 turn=0 risk=100 rolling=0")) == "hold"


@pytest.mark.parametrize("spec", ["minimax:nodes=3000", "minimax:depth=3", "mcts:sims=200"])
def test_a_budget_and_a_seed_fix_the_move_whatever_came_before(spec):
    start = load("mill").start()
    view, used = start.play("d2").view(1), make_agent(spec, "mill")
    used.choose(start.view(0), np.random.default_rng(9))
    fresh = make_agent(spec, "mill").analyse(view, np.random.default_rng(3))
    assert used.analyse(view, np.random.default_rng(3)) == fresh


@pytest.mark.parametrize("kind", ["minimax", "mcts"])
def test_every_kind_of_time_limit_ends_a_search(kind):
    state, stopped = load("mill").start(), Clock()
    stopped.stop.set()
    legal = {state.notation(action) for action in state.legal_actions()}
    assert best(f"{kind}:seconds=0.000001", state) in legal
    for clock in stopped, Clock(per_move=0.01), Clock(remaining=0.1):
        assert best(f"{kind}:seconds=86400", state, clock) in legal


@pytest.mark.parametrize(
    ("spec", "name", "games", "least"),
    [
        *[
            ("minimax:nodes=5000", name, 10, 0.8)
            for name in ("chess", "draughts", "checkers", "mill")
        ],
        ("mcts:sims=100,leaf=rollout", "backgammon", 16, 0.2),
        ("mcts:sims=100,leaf=rollout", "ludo", 60, 0.2),
    ],
)
def test_a_search_beats_random(spec, name, games, least):
    agents = [spec, *["random"] * (load(name).players - 1)]
    assert match(name, agents, games=games, seed=1).agents[0].mean_return > least
