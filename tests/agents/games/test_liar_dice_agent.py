import numpy as np
import pytest

from coffret.agents import make_agent
from coffret.rules import OVER, load

GAME = load("liar_dice")


def choices(position, times=1):
    state, agent = GAME.start(position=position), make_agent("heuristic", GAME)
    view, rng = state.view(state.mover), np.random.default_rng(0)
    return [view.notation(agent.choose(view, rng)) for _ in range(times)]


def test_the_heuristic_beats_random():
    agents = [make_agent(spec, GAME) for spec in ("heuristic", "random")]
    rng, wins = np.random.default_rng(0), 0
    for number in range(100):
        state, seat = GAME.start().resolve(rng), number % 2
        while state.mover != OVER:
            action = agents[state.mover != seat].choose(state.view(state.mover), rng)
            state = state.play(action).resolve(rng)
        wins += state.returns()[seat] > 0
    assert wins >= 80


@pytest.mark.parametrize(
    ("fields", "move"),
    [
        ("cup=KKQJ9:0:-:-:99", "accept"),
        ("cup=KKKKK:0:-:-:KKKKK", "challenge"),
        ("cup=KKQJ9:0:-:-:KK/KKQJ9:5:-:-:AA", "challenge"),  # it saw the dice, and none was thrown
        ("cup=KKKKJ:0:-:-:KK/KKKKJ:5:-:-:KKKK", "accept"),
        ("phase=keep cup=KKKJ9:0:-:-:KKK", "keep K K K"),
    ],
)
def test_plain_choices(fields, move):
    assert set(choices(f"lives=3,3 {fields}", 20)) == {move}


def test_it_mostly_tells_the_truth_but_not_always():
    claims = choices("lives=3,3 phase=claim cup=QQJT9:0:-:-:-", 200)
    assert 150 < claims.count("pair of queens") < 190
