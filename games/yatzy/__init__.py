"""Yatzy, the Scandinavian game of five dice and fifteen boxes."""

from ...rules.kit import BadPosition, Kernels, Option, Translator, ctz
from ..common.sheet import pad
from ..common.sheet.family import SheetFamily
from ..common.sheet.pad import FILL, Pad
from . import rules
from .boxes import BOXES, CARD, FORCED_THRESHOLD

_ = Translator(__file__)


class Yatzy(SheetFamily):
    kernels = Kernels(
        legal=rules.legal,
        apply=rules.apply,
        observe=rules.observe,
        chances=pad.chances,
        chance_key=pad.chance_key,
        scores=pad.scores,
    )
    card = CARD
    num_actions = FILL + BOXES
    scale = float(CARD.maximum)
    options = (Option(_("forced"), False, _("Fill the boxes in order; the bonus then needs 42.")),)
    levels = {
        "child": "heuristic:noise=12",
        "beginner": "heuristic:noise=5",
        "casual": "heuristic",
        "expert": "exact",
        "master": "mcts:leaf=network,sims=100,seconds=1",
    }

    def start(self) -> Pad:
        s = super().start()
        if self.settings["forced"]:
            s.forced, s.threshold = 1, FORCED_THRESHOLD
        return s

    def read_position(self, text: str) -> Pad:
        s = super().read_position(text)
        for seat in range(s.players):
            if s.forced and s.sheets[seat].filled & s.sheets[seat].filled + 1:
                raise BadPosition(
                    _("p{n} has skipped a box, but forced play fills them in order", n=seat + 1)
                )
        return s

    def why_barred(self, s: Pad) -> str:
        box = CARD.names[ctz(rules.fillable(s))]
        return _("boxes are filled in order: {box} is next", box=box)

    def ai(self) -> object:
        from .ai import AI

        return AI
