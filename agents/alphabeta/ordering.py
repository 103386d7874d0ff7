"""The order in which moves are tried. The sooner the best comes, the more is cut off."""

from ...rules.core.records import Common
from ...rules.jit import address, at, call, kernel
from .frames import MAX_SEQUELS, Frame, Search

# Between the killer and the losing captures come the quiet moves, by their history.
REMEMBERED, URGENT, KILLER, LOSING = 1 << 30, 1 << 29, 1 << 28, -(1 << 28)
QUIET = 1 << 20  # bounds a history, either way
MOST_CREDIT = 1 << 13


@kernel
def prioritise(w: Search, here: Frame, first: int) -> None:
    """Rate the moves from `first` on."""
    state, mask = address(here), min(w.plan.room, MAX_SEQUELS) - 1
    seat = at(Common, state).mover
    for i in range(first, here.moves.count):
        action = here.moves.items[i]
        urgency = call(w.urgency, state, action) if w.urgency else 0
        if urgency:
            loses = w.exchange != 0 and call(w.exchange, state, action) < 0
            here.priority[i] = urgency + (LOSING if loses else URGENT)
        elif action == here.killer:
            here.priority[i] = KILLER
        else:
            here.priority[i] = (
                w.history.of[2 * action + seat]
                + w.sequels.of[here.replies + action & mask]
                + w.sequels.of[here.follow_ups + action & mask]
            )


@kernel
def bring_forward(here: Frame, action: int) -> int:
    """Put an action first. Returns 1 if it is legal, else 0."""
    for i in range(here.moves.count):
        if here.moves.items[i] == action:
            here.moves.items[i] = here.moves.items[0]
            here.moves.items[0], here.priority[0] = action, REMEMBERED
            return 1
    return 0


@kernel
def next_move(here: Frame, place: int) -> int:
    """Bring the best untried move to `place`. Most nodes cut off early, so sorting would waste."""
    best, priority = place, here.priority[place]
    for i in range(place + 1, here.moves.count):
        if here.priority[i] > priority:
            best, priority = i, here.priority[i]
    action = here.moves.items[best]
    here.moves.items[best], here.priority[best] = here.moves.items[place], here.priority[place]
    here.moves.items[place], here.priority[place] = action, priority
    return action


@kernel
def drop_quiet_moves(w: Search, here: Frame, first: int) -> None:
    """Those that force a reply stay, with the losing captures."""
    kept = first
    for i in range(first, here.moves.count):
        action, priority = here.moves.items[i], here.priority[i]
        if abs(priority) < QUIET:
            if not (w.forces and call(w.forces, address(here), action)):
                continue
            priority = LOSING
        here.moves.items[kept], here.priority[kept] = action, priority
        kept += 1
    here.moves.count = kept


@kernel
def credited(credit: int, change: int) -> int:
    """Old lessons fade, so that credit stays within MOST_CREDIT."""
    return credit + change - credit * abs(change) // MOST_CREDIT


@kernel
def learn(w: Search, here: Frame, place: int, depth: int) -> None:
    """The move at `place` cut off: if it is quiet, credit it, and debit those tried before."""
    if w.urgency and call(w.urgency, address(here), here.moves.items[place]):
        return
    here.killer = here.moves.items[place]
    seat, mask = at(Common, address(here)).mover, min(w.plan.room, MAX_SEQUELS) - 1
    bonus = min(140 * depth - 70, 1200)
    for i in range(place + 1):
        action, change = here.moves.items[i], bonus if i == place else -bonus
        reply, follow_up = here.replies + action & mask, here.follow_ups + action & mask
        w.history.of[2 * action + seat] = credited(w.history.of[2 * action + seat], change)
        w.sequels.of[reply] = credited(w.sequels.of[reply], change)
        w.sequels.of[follow_up] = credited(w.sequels.of[follow_up], change)
