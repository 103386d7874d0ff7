"""Plays one game. The referee holds the state and the dice; agents get views, and no trust."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..agents import make_agent
from ..agents.base import Agent
from ..rules import CHANCE, OVER, CoffretError, Game, IllegalMove, State
from ..rules.core.errors import quoted
from .records import Forfeit, GameRecord
from .seeds import next_chance

# An agent that calls sys.exit() must not end the run; Ctrl-C must.
FAULTS = (Exception, SystemExit)
MAX_REASON = 300


class Player(NamedTuple):
    spec: str
    agent: Agent
    rng: np.random.Generator


def referee(
    game: Game, players: Sequence[Player], seed: int, opening: Sequence[int] = ()
) -> GameRecord:
    """Play the opening's actions, then the rest of the game, with dice drawn from `seed`."""
    state = start = game.start()
    agents = [player.agent for player in players]
    moves: list[str] = []
    forfeits: list[Forfeit] = []
    frozen_scores: dict[int, float] = {}

    def play(action: int) -> State:
        moves.append(sys.intern(state.notation(action)))
        return state.play(action)

    def forfeit(seat: int, error: BaseException) -> None:
        forfeits.append(Forfeit(seat, describe(error)))
        frozen_scores[seat] = state.scores()[seat]
        agents[seat] = _stand_in(game)

    for action in opening:
        state = play(action)
    for seat, player in enumerate(players):
        try:
            if hasattr(player.agent, "new_game"):
                player.agent.new_game()
        except FAULTS as error:
            forfeit(seat, error)
    while (seat := state.mover) != OVER and len(forfeits) < max(1, game.players - 1):
        if seat == CHANCE:
            state = play(next_chance(state, seed))
            continue
        try:
            action = _ask(agents[seat], state, players[seat].rng)
        except FAULTS as error:
            if seat in frozen_scores:  # the stand-in is ours: its faults are bugs
                raise
            forfeit(seat, error)
        else:
            state = play(action)

    outcome, scores, returns = state.outcome, state.scores(), state.returns()
    places = outcome.places if outcome else (1,) * game.players
    if forfeits:
        places = _demoted(places, [each.seat for each in forfeits])
        returns = _returns_by_place(places)
        if game._rules.kernels.scores is None:  # such a game's score is only its result
            scores = [float(place == 1) for place in places]
        scores = [frozen_scores.get(seat, score) for seat, score in enumerate(scores)]
    return GameRecord(
        game=game.spec,
        version=game.version,
        start=start.position,
        agents=tuple(player.spec for player in players),
        moves=tuple(moves),
        opening=len(opening),
        reason=outcome.reason if outcome else "forfeit",
        truncated=outcome.truncated if outcome else False,
        places=places,
        scores=tuple(scores),
        returns=tuple(returns),
        forfeits=tuple(forfeits),
    )


def describe(error: BaseException) -> str:
    """An agent's fault on one printable line."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    return "".join(letter if letter.isprintable() else "?" for letter in text[:MAX_REASON])


def _ask(agent: Agent, state: State, rng: np.random.Generator) -> int:
    action: object = agent.choose(state.view(state.mover), rng)
    if action is None or isinstance(action, str):
        raise IllegalMove(f"choose must return one of view.legal_actions(), not {quoted(action)}")
    return state._checked(action)


def _stand_in(game: Game) -> Agent:
    try:
        return make_agent("heuristic", game)
    except CoffretError:
        return make_agent("random", game)


def _demoted(places: Sequence[int], forfeited: list[int]) -> tuple[int, ...]:
    """The places with forfeited seats last, the earliest lowest."""
    ranks = [
        2 * len(places) - forfeited.index(seat) if seat in forfeited else place
        for seat, place in enumerate(places)
    ]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def _returns_by_place(places: Sequence[int]) -> list[float]:
    rivals = max(1, len(places) - 1)
    return [sum((own < other) - (own > other) for other in places) / rivals for own in places]
