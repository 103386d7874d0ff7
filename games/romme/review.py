"""Reviewing rommé. Planning a turn is slow, so there are too few playouts for a graph."""

from ...eval.reviews.plugins import Reviewing, Thresholds
from ...rules import State
from ...rules.interface import record_of
from ...rules.kit import Translator
from ..common.dealing.review import going_out, held, missed_going_out

_ = Translator(__file__)

# Holding tiles back costs little, until a rival may be about to go out.
MANY, NEARLY_OUT = 6, 4


def _laid(before: State, after: State) -> int:
    return held(before, before.mover) - held(after, before.mover)


def _purpose(before: State, after: State) -> str:
    seat, laid = before.mover, _laid(before, after)
    if laid <= 0 or going_out(before, after):
        return going_out(before, after)
    if not record_of(before).opened[seat]:
        return _("opens")
    return _.ngettext("lays a tile", "lays {n} tiles", laid)


def _fault(before: State, after: State, better: State) -> str:
    if missed := missed_going_out(before, after, better):
        return missed
    rivals = set(range(before.game.players)) - {before.mover}
    is_pressed = any(held(before, rival) <= NEARLY_OUT for rival in rivals)
    if is_pressed and _laid(before, after) <= 0 and (laid := _laid(before, better)) >= MANY:
        return _.ngettext("could have laid a tile", "could have laid {n} tiles", laid)
    return ""


REVIEWING = Reviewing(
    thresholds=Thresholds(5, 10, 20),
    points_per_lead=0.5,  # what one seat loses, another wins
    effort=400_000,
    graph_effort=0,
    player="heuristic",
    purpose=_purpose,
    fault=_fault,
)
