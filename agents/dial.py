"""The agent behind a level: an opening book, then two agents that share the moves.

A rating between two measured points gives the stronger of them that share of the decisions.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..rules import Game, View
from ..rules.core.machine import invoke
from ..rules.core.random import Rng, mix, random_word, rng_from
from ..rules.core.records import Common
from ..rules.core.vtable import GameVTable, position_key
from ..rules.interface import known_state, record_of, vtable_of
from ..rules.jit import Record, address, at, call, entry_of, i64, kernel, lsr
from .base import Agent, BuiltIn
from .compiled import CompiledAgent, DecisionContext
from .factory import make_agent
from .levels import ANCHOR, points_of, specs_around
from .opening_books import NOT_IN_BOOK, book_move, book_of, book_path
from .plugins import ai_of

WEAKER, STRONGER = -1, -2
WHOLE = 1 << 16
BOOK_TURNS = 20  # no book is deeper

Make = Callable[[str, Game], Agent]


class BlendWorkspace(Record):
    game: i64  # an address, as is the next
    book: i64
    book_size: i64
    share: i64  # the stronger's, out of WHOLE
    by_turn: i64  # whether one agent must play the whole of a turn
    weaker: CompiledAgent
    stronger: CompiledAgent


@kernel
def consult(w: BlendWorkspace, state: int, seed: int) -> int:
    """An action from the book, or else who is to choose: WEAKER or STRONGER."""
    turns = at(Common, state).turns
    ticket = lsr(mix(turns if w.by_turn else mix(seed)), 1)
    if w.book_size and turns < BOOK_TURNS:
        key = position_key(at(GameVTable, w.game), state)
        action = book_move(w.book, w.book_size, key, ticket)
        if action != NOT_IN_BOOK:
            return action
    return STRONGER if ticket % WHOLE < w.share else WEAKER


@kernel
def choose_blended(w: BlendWorkspace, context: DecisionContext) -> int:
    rng = at(Rng, context.rng)
    action = consult(w, address(context), rng.counter)
    if action == STRONGER:
        action = call(w.stronger.choose, w.stronger.workspace, address(context))
    elif action == WEAKER:
        action = call(w.weaker.choose, w.weaker.workspace, address(context))
    random_word(rng)  # only now, so that the chosen agent draws what it would in Python
    return action


class Blend(BuiltIn):
    """It analyses as the agent that makes most of its moves."""

    def __init__(
        self, game: Game, weaker: str, stronger: str, share: float, make: Make = make_agent
    ) -> None:
        super().__init__(game)
        first = make(weaker, game)
        second = make(stronger, game) if share else first
        assert isinstance(first, BuiltIn)
        assert isinstance(second, BuiltIn)
        self._agents, self.usual = (first, second), second if share > 0.5 else first
        self.searches = first.searches or second.searches
        book, ai = book_of(game), ai_of(game)
        self._workspace: Any = BlendWorkspace(
            game=address(vtable_of(game)),
            book=book.ctypes.data,
            book_size=len(book),
            share=round(share * WHOLE),
            by_turn=ai is not None and ai.plans_turns,
        )
        self._consult = entry_of(consult)
        if first.compiled and second.compiled:
            self._workspace.weaker, self._workspace.stronger = first.compiled, second.compiled
            self.compiled = CompiledAgent(
                choose=entry_of(choose_blended), workspace=address(self._workspace)
            )

    def decider(self, view: View, rng: np.random.Generator) -> int | BuiltIn:
        """The book's action, or else the agent that is to choose."""
        before = rng.bit_generator.state
        state, seed = address(record_of(known_state(view))), rng_from(rng).counter
        answer = invoke(self._consult, address(self._workspace), state, seed)
        if answer not in (WEAKER, STRONGER):
            return answer
        rng.bit_generator.state = before  # the compiled form draws once for both
        return self._agents[answer == STRONGER]

    def new_game(self) -> None:
        for agent in self._agents:
            agent.new_game()

    def _best(self, view: View, rng: np.random.Generator) -> int:
        if isinstance(decider := self.decider(view, rng), int):
            return decider
        action = decider.choose(view, rng)
        self.last_evaluation = decider.last_evaluation
        return action

    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        return self.usual.analyse(view, rng)


def make_named(level: str, game: Game) -> Agent:
    return blend(game, *points_of(level, game))


def make_level(game: Game, rating: int = ANCHOR) -> Agent:
    return blend(game, *specs_around(rating, game))


def blend(game: Game, weaker: str, stronger: str, share: float, make: Make = make_agent) -> Agent:
    if share or book_path(game):
        return Blend(game, weaker, stronger, share, make)
    return make(weaker, game)
