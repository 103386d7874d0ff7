"""Reviewing nine men's morris."""

from ...eval.reviews.plugins import Reviewing
from ...rules import State
from ...rules.interface import record_of, rules_of
from ...rules.kit import Translator, copy_of
from .rules import Board, strength

_ = Translator(__file__)


def _mills_at_hand(state: State, seat: int) -> int:
    """The points on which a seat could close a mill, were it to move."""
    machine, s = rules_of(state.game).machine, copy_of(record_of(state))
    s.mover = s.turn = seat
    afters: list[Board] = [machine.after(s, action) for action in machine.actions(s)]
    return len({after.men[seat] & ~s.men[seat] for after in afters if after.mid_turn})


def purpose(before: State, after: State) -> str:
    seat, rival = before.mover, 1 - before.mover
    if strength(record_of(after), rival) < strength(record_of(before), rival):
        return _("takes a man") if before.mid_turn else _("makes a mill")
    if after.mover != rival:
        return ""
    if _mills_at_hand(after, rival) < _mills_at_hand(before, rival):
        return _("blocks a mill")
    if (threats := _mills_at_hand(after, seat)) > _mills_at_hand(before, seat):
        return _("threatens two mills") if threats > 1 else _("threatens a mill")
    return ""


REVIEWING = Reviewing(odds_per_man=1.32, purpose=purpose)
