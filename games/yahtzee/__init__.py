"""Yahtzee, the American game of five dice and thirteen boxes."""

from ...rules.kit import BadPosition, Kernels, Option, Translator, joined
from ..common.sheet import pad
from ..common.sheet.card import UPPER
from ..common.sheet.family import SheetFamily
from ..common.sheet.notation import either
from ..common.sheet.pad import FILL, Pad
from . import observation, rules
from .boxes import BOXES, CARD, EXTRA, YAHTZEE

_ = Translator(__file__)


class Yahtzee(SheetFamily):
    kernels = Kernels(
        legal=rules.legal,
        apply=rules.apply,
        observe=observation.observe,
        chances=pad.chances,
        chance_key=pad.chance_key,
        scores=pad.scores,
    )
    card = CARD
    num_actions = FILL + BOXES
    scale = float(CARD.maximum)
    options = (Option(_("free_joker"), False, _("A further Yahtzee may go in any empty box.")),)
    levels = {
        "child": "heuristic:noise=14",
        "beginner": "heuristic:noise=6",
        "casual": "heuristic",
        "expert": "exact",
        "master": "mcts:leaf=network,sims=100,seconds=1",
    }

    def start(self) -> Pad:
        s = super().start()
        s.free_joker = bool(self.settings["free_joker"])
        return s

    def read_position(self, text: str) -> Pad:
        s = super().read_position(text)
        for seat in range(s.players):
            sheet = s.sheets[seat]
            sheet.armed = sheet.points[YAHTZEE] > 0
            if sheet.extras and not sheet.armed:
                raise BadPosition(
                    _("p{n} cannot have extra bonuses without yahtzee:50", n=seat + 1)
                )
        return s

    def why_barred(self, s: Pad) -> str:
        boxes = list(self.offers(s))
        names = either(CARD, boxes)
        if boxes[0] < UPPER:
            return _("a further Yahtzee must go in its own upper box: fill {boxes}", boxes=names)
        return _("a further Yahtzee must go in a lower box, as a joker: fill {boxes}", boxes=names)

    def prompt(self, s: Pad) -> str:
        news = [_("A joker!")] * rules.is_joker(s, s.dice)
        if rules.earns_extra(s, s.dice):
            news.append(_("These dice earn an extra {n}.", n=EXTRA))
        return joined(" ", [*news, super().prompt(s)])

    def ai(self) -> object:
        from .ai import AI

        return AI
