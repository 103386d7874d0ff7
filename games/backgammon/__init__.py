"""Backgammon: one game, with or without the cube, or a match."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...rules.kit import CHANCE, OVER, Kernels, Look, Option, Rules, Scene, Sketch, Translator
from . import notation, observation, position, rules, scene, sketch, structure, telling
from .board import BAR
from .position import SIDES
from .rules import Board

_ = Translator(__file__)


class Backgammon(Rules[Board]):
    kernels = Kernels(
        legal=rules.legal,
        apply=rules.apply,
        observe=observation.observe,
        chances=rules.chances,
        chance_key=rules.chance_key,
        scores=rules.scores,
        standings=rules.standings,
    )
    num_actions = rules.NUM_ACTIONS
    structure = staticmethod(structure.structure)
    passes = (rules.PASS,)
    unannounced = (rules.CONCEDE,)  # its remark says it
    options = (
        Option(_("cube"), False, _("Play a single game with the doubling cube.")),
        Option(
            _("target"),
            0,
            _("Points to win a match, with the cube; 0 for a single game."),
            range(100),
        ),
        Option(
            _("jacoby"), False, _("In a single game, gammons count only once the cube is turned.")
        ),
        Option(_("crawford"), True, _("In a match, the first game at match point has no cube.")),
    )
    endings = {
        rules.SINGLE: _("all checkers borne off"),
        rules.GAMMON: _("gammon"),
        rules.BACKGAMMON: _("backgammon"),
        rules.DROPPED: _("double refused"),
    }
    typing_help = _(
        "Move from your 24 down to your 1, a die at a time (8/5) or a whole turn (8/5 6/5).\n"
        "24/13 or 24/18/13 plays both dice with one checker; 13/11(2) moves two checkers.\n"
        "Enter with bar/22 and bear off with 6/off. The * that marks a hit is optional.\n"
        "With the cube: roll or double, then take or drop. In a match, concede gives up one game."
    )
    levels = {
        "child": "heuristic:noise=40",
        "beginner": "heuristic:noise=20",
        "casual": "heuristic",
        "club": "policy:noise=0.1",
        "expert": "policy",
        "master": "mcts:leaf=network,sims=600,seconds=1",
    }

    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__(settings)
        games = max(settings["target"], 1)
        self.plays_for_points = not settings["target"]
        self.scale = float(games)
        self.max_turns *= games

    def _empty(self) -> Board:
        s = self.blank()
        s.target = self.settings["target"]
        s.has_cube = s.target > 1 if s.target else self.settings["cube"]
        s.jacoby = self.settings["jacoby"] and not s.target
        s.no_crawford = s.target > 1 and not self.settings["crawford"]
        return s

    def start(self) -> Board:
        s = self._empty()
        rules.begin_game(s)
        return s

    def score_bounds(self, s: Board) -> tuple[float, float]:
        uncubed = rules.counted(s, rules.BACKGAMMON)
        most = rules.BACKGAMMON << rules.MAX_DOUBLES if s.has_cube else uncubed
        return min(s.score[0], s.score[1]), max(s.target - 1, 0) + most

    def write_position(self, s: Board) -> str:
        return position.write(s)

    def read_position(self, text: str) -> Board:
        return position.read(self._empty(), text)

    def notation(self, s: Board, action: int) -> str:
        return notation.write_roll(action) if s.mover == CHANCE else notation.write(s, action)

    def join(self, texts: Sequence[str]) -> str:
        return notation.join(texts)

    def read(self, s: Board, text: str, language: str) -> list[int]:
        return notation.read(self, s, text)

    def read_chance(self, s: Board, text: str) -> int:
        return notation.read_roll(s, text)

    def scene(self, s: Board, look: Look) -> Scene:
        return scene.scene(self, s, look)

    def sketch(self, s: Board, seat: int) -> Sketch:
        return sketch.sketch(s, seat)

    def seat_name(self, seat: int) -> str:
        return SIDES[seat]

    def prompt(self, s: Board) -> str:
        stake = 1 << s.doubles
        if s.phase == rules.MAY_DOUBLE:
            return _("Roll, or double to {n}", n=2 * stake)
        if s.phase == rules.DOUBLED:
            return _("Take the cube at {n}, or drop and lose {stake}", n=2 * stake, stake=stake)
        dice = "-".join(map(str, notation.dice_left(s)))
        if self.machine.actions(s) == [rules.PASS]:
            return _("No checker can play {dice}", dice=dice)
        if s.sides[s.turn].on[BAR]:
            return _("Enter from the bar with {dice}", dice=dice)
        return _("Play {dice}", dice=dice)

    def remark(self, s: Board, action: int, seat: int) -> str:
        if s.mover == CHANCE:
            after = self.machine.after(s, action)
            roll, side = notation.write_roll(action), SIDES[after.turn]
            if s.phase != rules.OPENING:
                return _("{side} rolls {dice}", side=SIDES[s.turn], dice=roll)
            return _(
                "White rolls {n} and Black {m}: {side} begins", n=roll[0], m=roll[-1], side=side
            )
        return self.recap(s, action, seat)

    def recap(self, s: Board, action: int, seat: int) -> str:
        return telling.recap(self, s, action)

    def last_table(self, s: Board, action: int) -> Board:
        return telling.last_table(self, s, action)

    def summary(self, s: Board) -> str:
        return telling.summary(s)

    def caption(self, steps: Sequence[tuple[Board, int]], seat: int) -> str:
        return telling.caption(steps)

    def explain(self, s: Board, clicks: Sequence[str], picks: Sequence[str]) -> str:
        return telling.explain(self, s, clicks)

    def concession(self, s: Board) -> int | None:
        if s.mover < 0:
            return None
        action = rules.DROP if s.phase == rules.DOUBLED else rules.CONCEDE
        return None if self.machine.after(s, action).mover == OVER else action

    def ai(self) -> object:
        from .ai import AI

        return AI
