"""Makes each deal from the seed, the book and random opening turns."""

from collections.abc import Iterable
from itertools import islice

from ...rules import Game
from ..plan import Plan
from ..records import Opening
from ..referee.compiled import CompiledReferee
from ..referee.deal import Deal
from ..referee.seeds import derive, dice_of, streams
from ..schedule import Stage

OPENING_TRIES = 20


class Openings:
    """A shuffled book, read as far as the deals need it. It starts again when it runs out."""

    def __init__(self, shuffled: Iterable[Opening] = (), most: int = 0) -> None:
        self._rest, self._drawn, self.most = iter(shuffled), list[Opening](), most

    def draw(self, count: int) -> int:
        """Returns how many have been drawn: fewer, if the book has no more."""
        self._drawn += islice(self._rest, max(count - len(self._drawn), 0))
        return len(self._drawn)

    def of_games(self, stage: Stage, numbers: range) -> dict[int, Opening]:
        """By deal."""
        first, last = stage.job(numbers[0])[0], stage.job(numbers[-1])[0]
        count = self.draw(last + 1)
        return {deal: self._drawn[deal % count] for deal in range(first, last + 1)} if count else {}


class Dealer:
    def __init__(self, game: Game, plan: Plan, referee: CompiledReferee) -> None:
        self._game, self._plan, self._referee = game, plan, referee
        self._start = game.start()

    def deal(self, number: int, from_book: Opening | None) -> Deal:
        seed = derive(self._plan.seed, "deal", number)
        dice = dice_of(seed) if self._game.has_chance else 0
        start, position, line = self._start, None, b""
        if from_book:
            position, line = from_book
            start = self._game.start(position)
        deal = Deal(number, seed, dice, start, position, line)
        # Fewer turns, if so many keep ending the game.
        for turns in range(self._plan.opening_turns, 0, -1):
            for attempt in range(OPENING_TRIES):
                rngs = streams(f"opening {seed} {turns} {attempt}", self._game.players)
                if opening := self._referee.random_turns(deal, rngs, turns):
                    return Deal(number, seed, dice, start, position, opening)
        return deal
