"""From a spec, such as `minimax:seconds=0.1`, to an agent."""

import contextlib
from pathlib import Path
from pkgutil import resolve_name

from ..rules import CoffretError, Game, load
from ..rules.core.error_messages import unknown
from ..rules.core.messages import Translator
from ..rules.core.specs import import_named, parse_spec
from .base import Agent
from .engines import engine_class, engines
from .level_names import DIAL, LEVEL_NAMES, level_named
from .plugins import ai_of, minimax_plays
from .settings import Maker, read_settings, require_known

_ = Translator(__file__)

# Named as text, so that a search is imported only when it is asked for.
MAKERS = {
    "random": "coffret.agents.baselines:Random",
    "heuristic": "coffret.agents.baselines:Heuristic",
    "minimax": "coffret.agents.minimax:Minimax",
    "mcts": "coffret.agents.mcts:make_mcts",
    "policy": "coffret.agents.policy:make_policy",
    "exact": "coffret.agents.exact:make_exact",
    DIAL: "coffret.agents.dial:make_level",
}


def make_agent(spec: str, game: Game | str) -> Agent:
    """A new agent for one game. Whatever it needs is compiled now, not during its first move."""
    game = load(game)
    head, settings = parse_spec(spec, "agent")
    settings.pop("name", None)
    if head.startswith("py:"):
        return _users_own(head, game, settings)
    name = english_spec(head).casefold()
    if name in LEVEL_NAMES:
        from .dial import make_named

        require_known(name, settings, [])
        return make_named(name, game)
    make = _maker(name, head, game)
    return make(game, **read_settings(name, make, settings))


def _maker(name: str, typed: str, game: Game) -> Maker:
    if name in MAKERS:
        make: Maker = resolve_name(MAKERS[name])
        return make
    if name not in engines():
        known = [*MAKERS, *LEVEL_NAMES.values(), *engines(), _("py:FILE:NAME")]
        raise CoffretError(unknown(_("agent"), typed, known) + _way_to_name(typed, game))
    if (played := engines()[name].name) != game.name:
        raise CoffretError(
            _("{engine} plays {played}, not {game}", engine=name, played=played, game=game.name)
        )
    return engine_class(name)


def _way_to_name(head: str, game: Game) -> str:
    """People give the bare name of their file, engine or run folder."""
    from .external.engine import find_program

    if head.endswith(".py"):
        return _(". For your own agent, write py:FILE.py:NAME")
    engine = next((name for name, entry in engines().items() if entry.name == game.name), None)
    if engine and find_program(head):
        return _(". For an engine, write {engine}:cmd=PROGRAM", engine=engine)
    with contextlib.suppress(OSError):
        if Path(head).exists():
            return _(". For a model, write policy:path=FILE_OR_FOLDER")
    return ""


def _users_own(head: str, game: Game, settings: dict[str, str]) -> Agent:
    make = import_named(head)[0]
    try:
        agent = make(game, **settings)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise CoffretError(
            _("{agent} failed on (game): {cause}", agent=head, cause=cause)
        ) from error
    if not isinstance(agent, Agent):
        raise CoffretError(
            _("{agent} must return an object with a choose(view, rng) method", agent=head)
        )
    return agent


def english_spec(spec: str) -> str:
    """A spec as files store it: `débutant` and `Debutant` become `beginner`."""
    head, colon, settings = spec.partition(":")
    if head in MAKERS or head in LEVEL_NAMES:  # so that English reads no catalogue
        return spec
    return (level_named(head) or head) + colon + settings


def is_built_in(spec: str) -> bool:
    """Whether it runs no code but Coffret's."""
    head, settings = parse_spec(spec, "agent")
    return not (head.startswith("py:") or head.casefold() in engines() or "net" in settings)


def label_of(spec: str) -> str:
    """What to call an agent: its `name=`, or else its spec."""
    return parse_spec(spec, "agent").settings.get("name") or spec.strip()


def default_spec(game: Game) -> str:
    """The strongest agent that needs no file, answers promptly and does so the same each time."""
    from ..models.catalogue import shipped_model
    from .search.alphabeta.tablebases import is_built

    ai = ai_of(game)
    if ai and ai.solver:
        return "exact"
    if minimax_plays(game):
        return "minimax:tablebase=true" if is_built(game) else "minimax"
    if shipped_model(game):
        return "policy"
    return "heuristic" if ai else "mcts"
