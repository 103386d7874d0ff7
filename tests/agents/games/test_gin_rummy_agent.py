import numpy as np

from coffret.agents import make_agent
from coffret.rules import OVER, load

THEIRS = "2s,4s,9s,2h,4h,3d,8c,6c,7d,4d"


def play(game, specs, rng):
    agents, state = [make_agent(spec, game) for spec in specs], game.start().resolve(rng)
    while state.mover != OVER:
        state = state.play(agents[state.mover].choose(state.view(state.mover), rng)).resolve(rng)
    return state


def choice(hand, top, theirs=THEIRS, extra=""):
    game = load("gin_rummy")
    view = game.start(f"hands={hand}/{theirs} discards={top} {extra}").view(0)
    return view.notation(make_agent("heuristic", game).choose(view, np.random.default_rng(0)))


def test_it_takes_only_a_useful_discard():
    hand = "7h,8h,5s,5c,5d,Js,Qs,Kd,3c,9d"
    assert choice(hand, "9h") == "take 9h"
    assert choice(hand, "10c") == "draw"
    assert choice(hand, "10c", extra="phase=offered") == "pass"


def test_it_knocks_with_the_least_deadwood():
    assert choice("7h,8h,9h,5s,5c,5d,Js,Qs,Ks,3c,9d", "Ad") == "knock 9d"


def test_it_keeps_a_pair_and_feeds_no_known_one():
    assert choice("7h,8h,9h,5s,5c,5d,Js,Jc,Kd,3c,As", "Ad") == "discard Kd"
    theirs = THEIRS.replace("2s,4s", "Ks,Kh")
    assert choice("7h,8h,9h,5s,5c,5d,Qc,Kd,3c,As,Ah", "Ad", theirs, "shown=Ks,Kh") == "discard Qc"


def test_it_beats_random_and_finishes_against_itself():
    game, rng = load("gin_rummy", hands=1), np.random.default_rng(0)
    specs = ["heuristic", "random"], ["random", "heuristic"]
    assert np.mean([play(game, specs[seat], rng).returns()[seat] for seat in (0, 1) * 20]) > 40
    assert play(load("gin_rummy"), ["heuristic"] * 2, rng).outcome.reason == "target reached"
