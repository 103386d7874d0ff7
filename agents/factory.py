"""From a spec, such as `minimax:seconds=0.1`, to an agent."""

from collections.abc import Callable
from typing import Any

from ..rules import CoffretError, Game, load
from ..rules.core.errors import quoted, unknown
from ..rules.core.options import Option
from ..rules.core.specs import import_named, parse_spec
from . import mcts, minimax
from .base import Agent
from .knowledge import knowledge_of
from .simple import Heuristic, Random

MAX_SECONDS = 86_400


def _count(name: str, most: int) -> Callable[[str], object]:
    return Option(name, 1, "", range(1, most + 1)).read


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) <= MAX_SECONDS:
            return seconds
    except ValueError:
        pass
    raise CoffretError(
        f"seconds cannot be {quoted(text)}: give a number above 0 and up to {MAX_SECONDS}"
    )


def _mcts(game: Game, leaf: str = "rollout", **budget: Any) -> Agent:
    return mcts.Mcts(game, **budget)  # rollouts are the only kind of leaf, with or without `leaf=`


def _policy(game: Game, path: str | None = None) -> Agent:
    from .policy import Policy

    return Policy(game, path)


def _exact(game: Game) -> Agent:
    knowledge = knowledge_of(game)
    if knowledge is None or knowledge.solver is None:
        raise CoffretError(f"{game.name} has no exact solver: try {default_spec(game)}")
    return knowledge.solver(game)


# Each kind's maker, and a reader for each of its settings.
_KINDS: dict[str, tuple[Callable[..., Agent], dict[str, Callable[[str], object]]]] = {
    "random": (Random, {}),
    "heuristic": (Heuristic, {}),
    "minimax": (
        minimax.Minimax,
        {
            "depth": _count("depth", minimax.MAX_DEPTH),
            "nodes": _count("nodes", 10**12),
            "seconds": _seconds,
        },
    ),
    "mcts": (
        _mcts,
        {
            "sims": _count("sims", mcts.MAX_SIMS),
            "seconds": _seconds,
            "leaf": Option("leaf", "rollout", "", ["rollout"]).read,
        },
    ),
    "policy": (_policy, {"path": str}),
    "exact": (_exact, {}),
}


def make_agent(spec: str, game: Game | str) -> Agent:
    """A new agent for one game. Whatever it needs is compiled now, not during its first move."""
    game = load(game)
    head, settings = parse_spec(spec, "agent")
    settings.pop("name", None)
    if head.startswith("py:"):
        return _users_own(head, game, settings)
    if (kind := head.casefold()) not in _KINDS:
        raise CoffretError(unknown("agent", head, [*_KINDS, "py:FILE:NAME"]))
    make, readers = _KINDS[kind]
    for key in settings:
        if key not in readers:
            raise CoffretError(unknown(f"{kind} option", key, [*readers, "name"]))
    return make(game, **{key: readers[key](text) for key, text in settings.items()})


def _users_own(head: str, game: Game, settings: dict[str, str]) -> Agent:
    make, _ = import_named(head)
    try:
        agent = make(game, **settings)
    except Exception as error:
        raise CoffretError(f"{head} failed on (game): {type(error).__name__}: {error}") from error
    if not isinstance(agent, Agent):
        raise CoffretError(f"{head} must return an object with a choose(view, rng) method")
    return agent


def label_of(spec: str) -> str:
    """What to call an agent: its `name=`, or else its spec."""
    return parse_spec(spec, "agent").settings.get("name") or spec.strip()


def default_spec(game: Game) -> str:
    """The strongest agent that needs no file and answers promptly."""
    if minimax.suits(game):
        return "minimax"
    return "heuristic" if knowledge_of(game) else "mcts"
