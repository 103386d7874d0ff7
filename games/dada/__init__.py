"""Dada, or petits chevaux: fifty-six squares, no overtaking, and a staircase to the centre."""

from collections.abc import Mapping
from typing import Any

from ...rules.kit import (
    CHANCE,
    BadPosition,
    Kernels,
    Look,
    Option,
    Scene,
    Sketch,
    Structure,
    Translator,
)
from ..common.race import board
from ..common.race.family import CENTRE, RaceFamily
from ..common.race.structure import structure
from . import observation, rules, sketch
from .rules import ENTER, FOOT, HOME, MOST_HORSES, PASS, Board
from .scene import DadaCross

_ = Translator(__file__)
HOUSE_RULES = {
    "overtaking": rules.OVERTAKING,
    "exit_on_one": rules.EXIT_ON_ONE,
    "easy_stairs": rules.EASY_STAIRS,
}


class Dada(RaceFamily[Board]):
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
    piece, pieces, yard = _("horse"), _("horses"), _("stable")
    options = (
        Option(_("horses"), 2, _("Horses for each seat."), range(1, MOST_HORSES + 1)),
        Option(_("overtaking"), False, _("Horses may pass one another.")),
        Option(
            _("bounce"), True, _("A blocked horse goes back by the pips left; else it cannot move.")
        ),
        Option(_("first_home"), False, _("The first horse home wins.")),
        Option(_("exit_on_one"), False, _("A 1 also brings a horse out of the stable.")),
        Option(_("easy_stairs"), False, _("A horse climbs as many steps as the die shows.")),
    )
    typing_help = _(
        "Type a horse's letter (a being your furthest on), its square (12), or the whole\n"
        "move (12-16, 55-s1, s6-home). After a 6, 'enter' brings one out of the stable."
    )
    levels = {
        "child": "heuristic:noise=150",
        "beginner": "heuristic:noise=40",
        "casual": "heuristic",
        "expert": "policy",
        "master": "mcts:leaf=network,sims=2000,seconds=1",
    }

    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__(settings)
        first = settings["first_home"]
        self.endings = {board.WON: _("first horse home") if first else _("all horses home")}
        self.scale = 30.0 * settings["horses"]
        if settings["exit_on_one"]:
            self.entering_rolls = (1, board.SIX)

    def empty(self) -> Board:
        s, settings = self.blank(), self.settings
        s.mover, s.horses = CHANCE, settings["horses"]
        s.to_win = 1 if settings["first_home"] else s.horses
        s.house_rules = sum(bit for name, bit in HOUSE_RULES.items() if settings[name])
        s.bounce = settings["bounce"]
        return s

    def start(self) -> Board:
        return self.empty()

    def score_bounds(self, s: Board) -> tuple[float, float]:
        return 0, (HOME + 1) * s.horses

    def target(self, s: Board, action: int) -> int:
        return rules.target_of(s, action)

    def waiting(self, s: Board, seat: int) -> int:
        return rules.in_stable(s, seat)

    def has_won(self, s: Board, seat: int) -> bool:
        return s.home[seat] == s.to_win

    def square_name(self, s: Board, seat: int, square: int) -> str:
        return CENTRE if square == HOME else super().square_name(s, seat, square)

    def places(self, s: Board, seat: int) -> list[str]:
        return ["home"] * s.home[seat] + super().places(s, seat)

    def place(self, s: Board, seat: int, name: str) -> None:
        if name != "home":
            super().place(s, seat, name)
        elif self.has_won(s, seat):
            raise BadPosition(_("the first horse home wins, so no colour can have two home"))
        else:
            s.home[seat] += 1

    def why_not_move(self, s: Board, origin: int) -> str:
        if origin >= FOOT:
            easy, needed = self.settings["easy_stairs"], rules.needed_upstairs(origin)
            if easy and origin + s.die > HOME:
                return _("that horse needs exactly {n} to reach the centre", n=HOME - origin)
            if not easy and s.die != needed:
                return _("that horse needs a {die} to climb", die=needed)
            return _("your own horse is in the way on the staircase")
        blocker = self._blocker(s, origin)
        if blocker is None:
            return _("a {die} would land that horse on your own", die=s.die)
        if not s.bounce:
            return _("that horse cannot pass {blocker}", blocker=blocker)
        return _(
            "that horse would bounce off {blocker}, and has no room to go back", blocker=blocker
        )

    def _blocker(self, s: Board, origin: int) -> str | None:
        """What a horse that is stopped or turned back meets on its way forward."""
        horses = 0 if self.settings["overtaking"] else s.pieces[s.turn] | rules.rivals_of(s, s.turn)
        for square in range(origin + 1, origin + s.die + 1):
            if square > FOOT:
                return _("the foot of its staircase")
            if horses >> square & 1:
                owner = rules.rival_on(s, s.turn, square)
                if owner < 0:
                    return _("a horse of its own colour")
                return _("{player}'s horse", player=self.seat_name(owner))
        return None

    def advance_caption(self, s: Board, origin: int) -> str:
        target = self.target(s, origin)
        if target == HOME:
            return _("climbs to the centre")
        if origin >= FOOT:
            return _("climbs to step {n}", n=target - FOOT)
        if back := (origin + s.die - target) // 2:
            return _("moves {n} forward and {back} back", n=s.die - back, back=back)
        return super().advance_caption(s, origin)

    def summary(self, s: Board) -> str:
        player = self.seat_name(s.winner)
        if s.to_win == 1:
            return _("{player} is first to bring a horse home", player=player)
        return _("{player} has brought every horse home", player=player)

    def news(self, s: Board, action: int, target: int) -> str:
        name = self.seat_name(s.turn)
        if target == HOME:
            return _("{player} brings a horse home", player=name)
        if action < FOOT and target != action + s.die:
            blocker = self._blocker(s, action)
            return _("{player}'s horse bounces off {blocker}", player=name, blocker=blocker)
        if target == FOOT:
            return _("{player} reaches the foot of the staircase", player=name)
        return ""

    def sketch(self, s: Board, seat: int) -> Sketch:
        return sketch.sketch(s)

    def scene(self, s: Board, look: Look) -> Scene:
        return DadaCross(self, s, look).scene()

    def structure(self) -> Structure:
        return structure(self.track, self.entering, "advances")

    def ai(self) -> object:
        from .ai import AI

        return AI
