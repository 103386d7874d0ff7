"""Nine men's morris, or marelle."""

from collections.abc import Sequence

from ...rules.kit import Kernels, Option, Rules, Translator, joined
from . import notation, position, rules, scene, sketch, structure
from .rules import Board

_ = Translator(__file__)


class Mill(Rules[Board]):
    kernels = Kernels(
        legal=rules.legal,
        apply=rules.apply,
        observe=rules.observe,
        key=rules.key,
        draw_rule=rules.draw_rule,
    )
    num_actions = rules.NUM_ACTIONS
    repetitions = 3
    options = (
        Option(_("flying"), True, _("A side with three men may move to any empty point.")),
        Option(
            _("protected_mills"), False, _("Men in mills are safe even when no other can be taken.")
        ),
    )
    endings = {
        rules.TWO_MEN: _("opponent has two men"),
        rules.BLOCKED: _("opponent cannot move"),
        rules.NO_MILL: _("100 plies without a mill"),
    }
    typing_help = _(
        "Place a man with a point: d2. Move one with two: a1-a4.\n"
        "After a mill, name the man to take, at once (a1-a4xd7) or when asked (d7)."
    )
    write_position = staticmethod(position.write)
    sketch = staticmethod(sketch.sketch)
    scene = staticmethod(scene.scene)
    structure = staticmethod(structure.structure)
    levels = {
        "child": "minimax:depth=1,noise=310,oversight=68",
        "beginner": "minimax:depth=1,noise=185,oversight=35",
        "casual": "heuristic",
        "club": "minimax:depth=2,noise=60,oversight=12",
        "expert": "minimax:nodes=200,oversight=7",
        "master": "minimax:seconds=1",
    }

    def _empty(self) -> Board:
        s = self.blank()
        s.flying, s.protected_mills = self.settings["flying"], self.settings["protected_mills"]
        return s

    def start(self) -> Board:
        s = self._empty()
        s.hand[0] = s.hand[1] = rules.MEN
        return s

    def read_position(self, text: str) -> Board:
        return position.read(self._empty(), text)

    def notation(self, s: Board, action: int) -> str:
        return notation.write(action)

    def join(self, texts: Sequence[str]) -> str:
        return "".join(texts)

    def read(self, s: Board, text: str, language: str) -> list[int]:
        return notation.read(self, s, text)

    def explain(self, s: Board, clicks: Sequence[str], picks: Sequence[str]) -> str:
        return notation.explain(s, clicks)

    def caption(self, steps: Sequence[tuple[Board, int]], seat: int) -> str:
        return joined(", ", (notation.caption(action) for _s, action in steps))

    def summary(self, s: Board) -> str:
        if s.ending == rules.NO_MILL:
            return _("{n} moves each without a mill", n=rules.PLIES_TO_DRAW // 2)
        loser = self.seat_name(1 - s.winner)
        if s.ending == rules.TWO_MEN:
            return _("{side} has only two men left", side=loser)
        return _("{side} cannot move", side=loser)

    def seat_name(self, seat: int) -> str:
        return position.SIDES[seat]

    def prompt(self, s: Board) -> str:
        if s.mid_turn:
            return _("Mill! Take an enemy man")
        if s.hand[s.mover]:
            return _("Place a man")
        return _("Fly a man to any empty point") if rules.flies(s, s.mover) else _("Move a man")

    def ai(self) -> object:
        from .ai import AI

        return AI
