"""Rommé: tile rummy, with free rearrangement of the table."""

from collections.abc import Sequence

from ...rules.kit import (
    CHANCE,
    Kernels,
    Look,
    Option,
    Scene,
    Sketch,
    Translator,
    capitalised,
    listing,
)
from ..common.dealing.family import DealingFamily
from . import notation, position, reading, remarks, rules, secrets, sketch, structure, telling
from .rules import Tiles
from .spelling import WRITTEN, tile_named
from .tiles import COPIES, KINDS, TILES, penalty

_ = Translator(__file__)


class Romme(DealingFamily[Tiles]):
    kernels = Kernels(
        legal=rules.legal,
        apply=rules.apply,
        observe=secrets.observe,
        chances=rules.chances,
        scores=rules.scores,
        conceal=secrets.conceal,
        resample=secrets.resample,
    )
    num_actions = rules.NUM_ACTIONS
    structure = staticmethod(structure.structure)
    seats = range(2, rules.SEATS + 1)
    options = (Option(_("opening"), 30, _("Points that a first play must reach."), (30, 40, 50)),)
    passes = (rules.PASS,)
    idle = rules.DONE
    scale = 50.0
    not_in_stock = _("is not a tile of the pool")
    endings = {rules.WENT_OUT: _("rack emptied"), rules.BLOCKED: _("everyone passed")}
    typing_help = _(
        "Tiles are r7 (red), b7 (blue), y7 (yellow), k7 (black) and J (joker).\n"
        "Type draw, or your melds: r7 b7 k7, y3 y4 J (in short: rbk7, y3-4 J).\n"
        "Once you have opened, add r8 extends a meld. To rearrange, just type the new\n"
        "melds: their tiles come from your rack and the table, and the rest stays put.\n"
        "*r7 is a joker standing for r7. End with done, or an empty line.\n"
        "If you are stuck, restart begins the turn again; abandon gives it up and draws."
    )
    levels = {
        "child": "heuristic:oversight=94",
        "beginner": "heuristic:oversight=80",
        "casual": "heuristic",
        "club": "policy:noise=2",
        "master": "policy",
    }

    def blank(self) -> Tiles:
        s = super().blank()
        s.opening = self.settings["opening"]
        return s

    def start(self) -> Tiles:
        s = self.blank()
        s.mover, s.phase, s.pool_size = CHANCE, rules.DEALING, TILES
        return s

    def score_bounds(self, s: Tiles) -> tuple[float, float]:
        every_tile = COPIES * sum(map(penalty, range(KINDS)))
        return -every_tile, every_tile

    def write_position(self, s: Tiles) -> str:
        return position.write(s)

    def read_position(self, text: str) -> Tiles:
        return position.read(self.blank(), text)

    def notation(self, s: Tiles, action: int) -> str:
        return WRITTEN[action] if s.mover == CHANCE else notation.write(s, action)

    def join(self, texts: Sequence[str]) -> str:
        return notation.join(texts)

    def read(self, s: Tiles, text: str, language: str) -> list[int]:
        return reading.read(self, s, text)

    def piece_named(self, text: str) -> int | None:
        return tile_named(text)

    def receiver(self, s: Tiles) -> int:
        return s.turn

    def remark(self, s: Tiles, action: int, seat: int) -> str:
        after = self.machine.after(s, action)
        return self.recap(s, action, seat) or remarks.remark(s, action, after, seat)

    def recap(self, s: Tiles, action: int, seat: int) -> str:
        if not (after := self.machine.after(s, action)).ending:
            return ""
        account = remarks.account(after, self.machine.scores(after))
        return capitalised(remarks.summary(after)) + "\n  " + account

    def summary(self, s: Tiles) -> str:
        return remarks.summary(s)

    def caption(self, steps: Sequence[tuple[Tiles, int]], seat: int) -> str:
        return telling.caption(self, steps)

    def explain(self, s: Tiles, clicks: Sequence[str], picks: Sequence[str]) -> str:
        return telling.explain(s, clicks, picks)

    def scene(self, s: Tiles, look: Look) -> Scene:
        from .scene import scene

        return scene(self, s, look)

    def sketch(self, s: Tiles, seat: int) -> Sketch:
        return sketch.sketch(s, seat)

    def prompt(self, s: Tiles) -> str:
        otherwise = notation.draw_or_pass(s)
        if not s.mid_turn and s.opened[s.turn]:
            return _("Play tiles, or {otherwise}", otherwise=otherwise)
        if not s.mid_turn:
            return _("Open with {n} points, or {otherwise}", n=s.opening, otherwise=otherwise)
        if rules.may_end(s):
            return _("Play more, or done")
        if loose := notation.loose_names(s, WRITTEN):
            return _("Place {tiles}, or abandon", tiles=listing(loose, 6))
        if s.opened[s.turn]:
            return _("Play a tile from your rack, or abandon")
        n = s.opening - s.points
        return _.ngettext("Lay {n} more point, or abandon", "Lay {n} more points, or abandon", n)

    def ai(self) -> object:
        from .ai import AI

        return AI
