"""The slow work, as a worker process does it."""

import os
import pickle
import signal
from functools import lru_cache

import numpy as np

from ...agents.base import Agent
from ...agents.early import EarlyLevel, make_early
from ...agents.winning_chances import estimator_for
from ...rules import CoffretError, Game, State, View
from ...rules.core.messages import translate
from ...rules.core.telling import hint_note
from ...rules.interface import line_to, vtable_of
from ...rules.jit import NotCompiled
from ..turns import Hint, advise, choose_repeated

WORSE_CHANCES, LEVEL_CHANCES = 0.4, 0.53  # of winning; in chess, a pawn down and a quarter up
LONG_GAME = 60  # steps
DRAW_PLAYOUTS = 400  # for a game that no search can judge


def begin() -> None:
    # Pebble handles this signal in Python, which a compiled search would never return to.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(os, "nice"):
        os.nice(2)


def run_pickled(call: bytes) -> object:
    """Unpickling a user's game runs their code, whose faults must not end the worker."""
    try:
        task, *arguments = pickle.loads(call)
        return task(*arguments)
    except NotCompiled:
        raise
    except CoffretError as error:
        raise CoffretError(str(error)) from None
    except Exception as error:
        raise CoffretError(f"{type(error).__name__}: {error}") from None


def compile_rules(game: Game) -> None:
    vtable_of(game)


def load_agent(spec: str, game: Game) -> None:
    _agent(spec, game)


def compile_agent(spec: str, game: Game) -> None:
    if isinstance(agent := _agent(spec, game), EarlyLevel):
        agent.compile()


def choose(spec: str, view: View, rng: np.random.Generator) -> list[int]:
    return choose_repeated(_agent(spec, view.game), view, rng)


def hint(spec: str, view: View, rng: np.random.Generator, language: str) -> Hint:
    actions, text, _note = advise(_agent(spec, view.game), view, rng, typed=False)
    return Hint(actions, translate(text, language), translate(hint_note(view), language))


def takes_draw(state: State, seat: int) -> bool:
    """The computer does when it stands worse, or in a long game when it stands no better."""
    chances = estimator_for(state.game).chances(state, 0, DRAW_PLAYOUTS)[seat]
    return chances < (LEVEL_CHANCES if len(line_to(state)) > LONG_GAME else WORSE_CHANCES)


@lru_cache(maxsize=12)
def _agent(spec: str, game: Game) -> Agent:
    return make_early(spec, game, waits=False)
