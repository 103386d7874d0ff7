"""What happened, in the words that one seat may hear."""

from collections.abc import Iterable, Iterator

from ..rules import CHANCE, Game, Outcome
from .sitting import Sitting, Step, is_forced_pass


def tell(game: Game, steps: Iterable[Step], seat: int, language: str = "en") -> Iterator[str]:
    """A line per turn, broken only where the game has a remark, such as a roll."""
    rules = game._rules
    speaker, forced = 0, False
    words: list[str] = []

    def turn() -> Iterator[str]:
        if words:
            verb = " has no choice" if forced else ""
            text = rules.in_language(rules.join(words), language)
            yield f"{rules.seat_name(speaker)}{verb}: {text}"
            words.clear()

    for before, action, after in steps:
        if before.mover != CHANCE and action not in rules.unannounced:
            if before.mover != speaker:
                yield from turn()
            speaker, forced = before.mover, not words and is_forced_pass(before)
            words.append(rules.told(before._record, action, seat))
        remark = rules.remark(before._record, action, seat)
        if remark or not after.mid_turn:
            yield from turn()
        yield from remark.splitlines()
    yield from turn()


def verdict(sitting: Sitting, outcome: Outcome) -> Iterator[str]:
    """The result and its reason, then each seat's place and score."""
    seats = range(sitting.game.players)
    names = [sitting.game._rules.seat_name(seat) for seat in seats]
    first = [names[seat] for seat in seats if outcome.places[seat] == 1]
    if len(seats) == 1:
        result = "Game over"
    elif len(first) == len(seats):
        result = "Draw"
    else:
        result = f"{first[0]} wins" if len(first) == 1 else f"{' and '.join(first)} share the win"
    yield f"{result}: {outcome.reason}."
    # Where a game keeps no points of its own, a resignation would read as nil-nil.
    scores = sitting.state.scores()
    if sitting.resigned and sitting.game._rules.kernels.scores is None:
        scores = [float(place == 1) for place in outcome.places]
    width = max(map(len, names))
    for seat in sorted(seats, key=outcome.places.__getitem__):
        place = f"{outcome.places[seat]}. " if len(seats) > 1 else ""
        note = "  (resigned)" if seat in sitting.resigned else ""
        yield f"  {place}{names[seat]:{width}}  score {scores[seat]:g}{note}"
