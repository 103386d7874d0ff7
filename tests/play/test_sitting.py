import pytest

from coffret.play.sitting import HINT_SECONDS, Sitting, advise, opponents_around
from coffret.play.telling import tell
from coffret.rules import CHANCE, CoffretError, IllegalMove, catalogue, load


def settled(sitting):
    while not (sitting.waiting or sitting.outcome):
        sitting.advance()
    return sitting


def sit(name, *specs, position=None):
    return settled(Sitting(load(name, players=len(specs)), specs, 1, position))


@pytest.mark.parametrize("name", catalogue())
def test_hints_are_whole_turns_that_can_be_typed(name, monkeypatch):
    monkeypatch.setattr("coffret.play.sitting.ADVISER", "heuristic")
    game = load(name)
    sitting = Sitting(game, opponents_around(game, 0, ["heuristic"][: game.players - 1]), 0)
    for _ in range(30):
        if settled(sitting).outcome:
            break
        sitting.play(sitting.hint())
        assert sitting.state.mover != 0 or not sitting.state.mid_turn
    assert list(tell(game, sitting.steps, 0))


def test_undo_returns_to_the_persons_move_and_never_rerolls():
    sitting = sit("backgammon", "human", "random")
    before, rolls = sitting.state, set()
    for choice in (0, -1, 1):
        start = len(sitting.steps)
        sitting.play(sitting.state.legal_actions()[choice])
        typed = 1
        while sitting.state.mid_turn and sitting.waiting:
            sitting.play(sitting.state.legal_actions()[0])
            typed += 1
        steps = settled(sitting).steps[start:]
        rolls.add(tuple(step.action for step in steps if step.before.mover == CHANCE))
        for _ in range(typed):
            sitting.undo()
        assert sitting.state == before
    assert len(rolls) == 1 and all(rolls)
    with pytest.raises(CoffretError, match="no move to take back"):
        sitting.undo()


def test_a_refused_turn_changes_nothing():
    sitting = sit("mill", "human", "human", position="white=a1,d1,g4 black=b2,d6,c5 turn=white")
    with pytest.raises(IllegalMove, match="no enemy man"):
        sitting.play("g4-g1xa7")
    assert not sitting.steps


def test_the_others_play_on_after_a_resignation():
    sitting = sit("yatzy", "human", "human", "random")
    sitting.resign()
    assert settled(sitting).outcome is None and sitting.state.mover == 1
    sitting.resign()
    assert (sitting.outcome.places, sitting.outcome.reason) == ((3, 2, 1), "resignation")


def test_opponents_fill_the_other_seats_in_order():
    game = load("yatzy:players=3")
    assert opponents_around(game, 1, ["random"]) == ["random", "human", "random"]
    assert opponents_around(game, 2, ["mcts", "human"]) == ["mcts", "human", "human"]
    assert opponents_around(load("yatzy:players=1"), 0) == ["human"]
    with pytest.raises(CoffretError, match="yatzy:players=4"):
        opponents_around(game, 0, ["random"] * 3)


def test_a_hint_is_given_a_clock():
    class Adviser:
        def choose(self, view, rng):
            clocks.append(view.clock.per_move)
            return view.legal_actions()[0]

    clocks, sitting = [], settled(Sitting(load("backgammon"), ["human", "human"], 1))
    advise(Adviser(), sitting.state.view(sitting.state.mover), sitting.rng("hint"))
    assert clocks == [HINT_SECONDS] * 2
