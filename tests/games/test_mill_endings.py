import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.agents.search.alphabeta.hooks import VALUE_NONE, VALUE_WIN
from coffret.games.mill.ai import tablebase
from coffret.rules import OVER, load
from coffret.rules.core.machine import invoke
from coffret.rules.jit import address, entry_of


def probe(state):
    table = tablebase.solve_usual(state.game).ctypes.data
    return invoke(entry_of(tablebase.probe), address(state._record), table)


def mill_ending(game, dice, men):
    record, points = game._rules.start(), 1 << dice.permutation(24)[: sum(men)]
    record.hand[0] = record.hand[1] = 0
    record.men[0], record.men[1] = int(points[: men[0]].sum()), int(points[men[0] :].sum())
    return game.start(game._rules.write_position(record))


def test_mill_tables_agree_with_the_rules_one_turn_on():
    game, dice, found = load("mill"), np.random.default_rng(0), set()

    def best_by_rules(state):
        values = []
        for child in map(state.play, state.legal_actions()):
            if child.mover == OVER:
                value = VALUE_WIN
            elif child.mid_turn:
                value = best_by_rules(child)
            else:
                value = -probe(child)
            values.append(value - np.sign(value))
        return max(values)

    for men in [(3, 3), (3, 4), (4, 3)] * 60:
        state = mill_ending(game, dice, men)
        value = probe(state)
        assert value == best_by_rules(state)
        found.add(np.sign(value))
    assert found == {-1, 0, 1}
    assert probe(mill_ending(game, dice, (4, 4))) == VALUE_NONE


def test_three_men_against_three_is_as_published():
    """Gasser, Solving Nine Men's Morris (1996): the mover wins 83% of them."""
    game, dice = load("mill"), np.random.default_rng(0)
    values = [probe(mill_ending(game, dice, (3, 3))) for _ in range(1000)]
    assert np.mean(np.array(values) > 0) == pytest.approx(0.83, abs=0.04)


def test_a_long_mill_ending_takes_as_long_as_foretold():
    game, dice = load("mill"), np.random.default_rng(0)
    agent, length = make_agent("minimax:nodes=100", game), 0
    while not 12 < length < 100:
        state = mill_ending(game, dice, (3, 3))
        length = round(100 * (300 - agent.analyse(state.view(0), dice)[0][1]))
    while state.mover != OVER:
        state = state.play(agent.choose(state.view(state.mover), dice))
    assert (state.returns()[0], len(state.view(0).history)) == (1, length)
