"""What the boards' scenes promise beyond being sound."""

import math
from itertools import pairwise

import pytest

from coffret.rules import load
from coffret.rules.core.scene_checks import faults

from .gallery import played


def scene_of(state):
    return state.view(max(state.mover, 0)).scene()


def gestures(state):
    return {move.clicks: state.notation(move.actions[0]) for move in scene_of(state).moves}


def places(scene):
    return {piece.id: (piece.x, piece.y) for piece in scene.pieces}


def test_a_capture_is_clicked_by_its_ends_or_by_its_first_landing():
    state = load("draughts").start("W:W35:B18,19,30")
    assert gestures(state) == {("35", "22"): "35x22", ("35", "24"): "35x22"}


def test_captures_with_the_same_ends_are_told_apart_by_their_landings():
    state = load("checkers").start("B:W6,7,14,15:B2")
    assert gestures(state) == {("2", "9"): "2x9x18", ("2", "11"): "2x11x18"}


def test_a_capture_that_comes_full_circle_can_be_clicked():
    state = load("draughts").start("W:W38:B22,23,32,33")
    assert set(gestures(state)) == {("38", "27"), ("38", "29")}
    assert not list(faults(scene_of(state), state, 0))
    after = state.play(state.legal_actions()[0]).view(0).scene()
    assert len(after.motions) == 5


@pytest.mark.parametrize("spec", ["checkers", "mill", "solitaire", "ludo:players=2", "dada"])
def test_pieces_keep_their_ids_and_few_move_at_once(spec):
    line = played(load(spec), limit=160)
    for before, after in pairwise(places(state.view(0).scene()) for state in line[-30:]):
        assert before.keys() == after.keys()
        assert sum(before[name] != after[name] for name in before) <= 4


def test_a_horse_is_seen_to_bounce():
    state = load("dada:players=2").start("red=10 blue=13 turn=red die=5").play("10-9")
    scene = state.view(0).scene()
    (hop,) = scene.motions
    stops = [*hop.path, places(scene)[hop.piece]]
    assert len(stops) == 6
    assert stops[1] == stops[3]
    assert stops[0] == stops[4]


def test_a_horse_that_is_taken_flies_back_to_its_stall():
    game = load("dada:players=2,horses=1")
    scene = game.start("red=10 blue=13 turn=red die=3").play("10x13").view(0).scene()
    assert {motion.piece: motion.style for motion in scene.motions} == {
        "red0": "hop",
        "blue0": "fly",
    }
    assert places(scene)["blue0"] == places(scene_of(game.start()))["blue0"]


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_a_true_shot_lands_where_its_preview_showed(seat):
    state = load("tiddlywinks:players=3").start()
    for _ in range(seat):
        state = state.play("a 0 1").play("true")
    state = state.play("b").play("aim 40")
    rung = next(zone for zone in scene_of(state).zones if zone.name == "rung12")
    landed = places(scene_of(state.play("strength 12").play("true")))[f"{seat + 1}b"]
    assert math.dist(landed, (rung.x, rung.y)) < 2


def test_the_pile_lies_still_as_sticks_are_lifted():
    line = [state for state in played(load("mikado")) if state.mover >= 0]
    first, later = (scene_of(state).zones for state in (line[0], line[20]))
    lying = [{(z.name, z.x, z.y) for z in zones if "stick" in z.name} for zones in (first, later)]
    assert lying[1] < lying[0]
