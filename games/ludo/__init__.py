"""Ludo, as Mensch ärgere Dich nicht plays it: forty squares, none of them safe."""

from ...rules.kit import CHANCE, Kernels, Look, Option, Scene, Sketch, Structure, Translator
from ..common.race import board
from ..common.race.family import RaceFamily
from ..common.race.structure import structure
from . import observation, rules, sketch
from .rules import ENTER, GOAL, PASS, RING, SQUARES, TRIES, Board
from .scene import LudoCross

_ = Translator(__file__)


class Ludo(RaceFamily[Board]):
    kernels = Kernels(
        legal=rules.legal,
        apply=rules.apply,
        observe=observation.observe,
        chances=board.chances,
        chance_key=board.chance_key,
        key=rules.key,
        scores=rules.scores,
    )
    track, entering, passing = rules.TRACK, ENTER, PASS
    piece, pieces, yard = _("piece"), _("pieces"), _("yard")
    scale = 80.0
    options = (
        Option(_("all_in_yard"), False, _("All four pieces begin in the yard.")),
        Option(
            _("three_tries"), False, _("Three tries for a 6 when no other roll could be played.")
        ),
        Option(_("goal_jumps"), True, _("Pieces may jump over others in the goal.")),
    )
    endings = {board.WON: _("all pieces home")}
    typing_help = _(
        "Type a piece's letter (a to d, a being your furthest on), its square (12),\n"
        "or the whole move (12-16, 38-h2). After a 6, 'enter' brings one out of the yard."
    )
    levels = {
        "child": "heuristic:noise=80",
        "beginner": "heuristic:noise=25",
        "casual": "heuristic",
        "expert": "policy",
        "master": "mcts:leaf=network,sims=2000,seconds=1",
    }

    def empty(self) -> Board:
        s = self.blank()
        s.mover = CHANCE
        s.three_tries, s.goal_jumps = self.settings["three_tries"], self.settings["goal_jumps"]
        return s

    def start(self) -> Board:
        s = self.empty()
        for seat in range(self.players):
            s.pieces[seat] = 0 if self.settings["all_in_yard"] else 1
        return s

    def score_bounds(self, s: Board) -> tuple[float, float]:
        return 0, sum(range(RING + 1, SQUARES + 1))  # the goal filled

    def target(self, s: Board, action: int) -> int:
        return rules.target_of(s, action)

    def waiting(self, s: Board, seat: int) -> int:
        return rules.in_yard(s, seat)

    def has_won(self, s: Board, seat: int) -> bool:
        return s.pieces[seat] == GOAL

    def most_throws(self, s: Board) -> int:
        # A 6 would have left a piece on the ring, so a seat that needs one has only used tries.
        return (TRIES - 1) * s.three_tries if rules.needs_a_six(s) else super().most_throws(s)

    def why_not_move(self, s: Board, origin: int) -> str:
        target = origin + s.die
        if target >= SQUARES:
            return _("a {die} would overshoot the goal", die=s.die)
        if s.pieces[s.turn] >> target & 1:
            return _("a {die} would land that piece on your own", die=s.die)
        if not rules.free_to_move(s) >> origin & 1:
            return _("pieces may not jump in the goal")
        if ENTER in self.machine.actions(s):
            return _("while your yard is not empty, a 6 must enter a piece")
        return _("while your yard is not empty, the piece on your start must move off")

    def racing(self, s: Board) -> bool:
        return not rules.needs_a_six(s)

    def summary(self, s: Board) -> str:
        return _("{player} has brought all four pieces home", player=self.seat_name(s.winner))

    def news(self, s: Board, action: int, target: int) -> str:
        if action < RING <= target:
            return _("{player} brings a piece home", player=self.seat_name(s.turn))
        return ""

    def sketch(self, s: Board, seat: int) -> Sketch:
        return sketch.sketch(s)

    def scene(self, s: Board, look: Look) -> Scene:
        return LudoCross(self, s, look).scene()

    def structure(self) -> Structure:
        return structure(self.track, self.entering)

    def ai(self) -> object:
        from .ai import AI

        return AI
