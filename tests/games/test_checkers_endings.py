from types import SimpleNamespace

import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.agents.factory import default_spec
from coffret.agents.identity.parts import Identity
from coffret.agents.search.alphabeta import tablebases
from coffret.agents.search.alphabeta.hooks import VALUE_NONE, VALUE_WIN
from coffret.cli.app import run
from coffret.games.checkers import tablebase
from coffret.rules import OVER, BadPosition, CoffretError, load
from coffret.rules.core.machine import invoke
from coffret.rules.interface import record_of
from coffret.rules.jit import address, entry_of

GAME = load("checkers")


def probe(state, table=None):
    table = tablebase.solve_usual(GAME) if table is None else table
    return invoke(entry_of(tablebase.probe), address(record_of(state)), table.ctypes.data)


def plies(state, table=None):
    """To the end, negative if the mover loses, and None for a draw."""
    value = probe(state, table)
    top = VALUE_WIN if abs(value) > tablebase.LONG_WIN else tablebase.LONG_WIN
    return np.sign(value) * (top - abs(value)) if value else None


def ending(dice, pieces):
    while True:
        names = [f"{'K' * (dice.random() < 0.5)}{n}" for n in 1 + dice.permutation(32)[:pieces]]
        white = dice.integers(1, pieces)
        text = f"{dice.choice(['W', 'B'])}:W{','.join(names[:white])}:B{','.join(names[white:])}"
        try:
            state = GAME.start(text)
        except BadPosition:  # a man on the far row
            continue
        if state.mover != OVER:
            return state


def by_the_rules(state, table=None):
    children = [state.play(action) for action in state.legal_actions()]
    found = [0 if child.mover == OVER else plies(child, table) for child in children]
    if wins := [1 - each for each in found if each is not None and each <= 0]:
        return min(wins)
    return None if None in found else -1 - max(found)


def test_the_table_agrees_with_the_rules_one_move_on():
    dice, found = np.random.default_rng(0), set()
    for pieces in [2, 3, 4, 4] * 150:
        state = ending(dice, pieces)
        assert plies(state) == by_the_rules(state), state.position
        found.add(np.sign(probe(state)))
    assert found == {-1, 0, 1}
    assert probe(ending(dice, 5)) == VALUE_NONE


@pytest.mark.parametrize("shortest", [30, 81])
def test_a_long_ending_takes_as_long_as_foretold(shortest):
    """Beyond 80 plies it is no forced win on its face, since the draw rule might come first."""
    dice, agent = np.random.default_rng(0), make_agent("minimax:nodes=100", GAME)
    while not shortest <= (length := plies(state := ending(dice, 4)) or 0) < shortest + 40:
        pass
    winner = state.mover
    assert (agent.analyse(state.view(winner), dice)[0][1] > 290) == (shortest < 80)
    while state.mover != OVER:
        state = state.play(agent.choose(state.view(state.mover), dice))
    assert (state.returns()[winner], len(state.view(0).history)) == (1, length)


@pytest.fixture
def scaled_down(monkeypatch, tmp_path):
    """Two pieces on first use and four on request, kept in a folder of the test's own."""
    usual = tablebase.solve(2, lambda share: None)
    monkeypatch.setitem(vars(tablebase.TABLEBASE), "solve", lambda game: usual)
    monkeypatch.setattr(tablebase, "MOST_PIECES", 4)
    monkeypatch.setattr(tablebases, "store", SimpleNamespace(folder=lambda: tmp_path))


def knows_a_long_win(spec):
    dice = np.random.default_rng(0)
    while not 50 < (plies(state := ending(dice, 4)) or 0) < 80:
        pass
    return make_agent(spec, GAME).analyse(state.view(state.mover), dice)[0][1] > 290


def test_a_large_table_serves_timed_searches_and_those_that_ask(scaled_down, capsys):
    with pytest.raises(CoffretError, match="not built; run coffret tablebase checkers"):
        make_agent("minimax:tablebase=true", GAME)
    timed, seeded = (Identity(spec, GAME).parts for spec in ("master", "minimax:nodes=9"))
    assert run(["tablebase", "checkers"]) == run(["tablebase", "checkers"]) == 0
    assert "checkers: already built" in capsys.readouterr().out
    assert knows_a_long_win("minimax:seconds=0.01")
    assert knows_a_long_win("minimax:nodes=100,tablebase=true")
    assert default_spec(GAME) == "minimax:tablebase=true"
    assert not knows_a_long_win("minimax:nodes=100")
    assert not knows_a_long_win("minimax:seconds=0.001,tablebase=false")
    assert Identity("master", GAME).differs_from(timed) == "endgame tables"
    assert Identity("minimax:nodes=9", GAME).differs_from(seeded) is None


@pytest.mark.parametrize("kept", [0, 3, 1000])
def test_a_damaged_table_is_refused_until_it_is_built_again(scaled_down, kept):
    (path := tablebases.path_of(GAME)).parent.mkdir()
    path.write_bytes(b"\1" * kept)
    with pytest.raises(CoffretError, match="is damaged; run coffret tablebase checkers"):
        make_agent("master", GAME)
    assert run(["tablebase", "checkers"]) == 0
    assert knows_a_long_win("minimax:seconds=0.01")


def test_progress_only_rises(scaled_down):
    tablebases.build(GAME, (shares := []).append)
    assert shares == sorted(shares) and 0 < shares[0] < 0.1 and 0.8 < shares[-1] <= 1


def test_a_game_without_tables_says_so(capsys):
    assert run(["tablebase", "ludo"]) == 2
    assert "ludo has no endgame tables" in capsys.readouterr().err
