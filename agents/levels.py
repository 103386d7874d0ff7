"""`child` to `master`: opponents for people, each standing for another agent's spec."""

import inspect
import logging
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..models.catalogue import digests, shipped_model
from ..rules import CoffretError, Game
from ..rules.core.error_messages import listing
from ..rules.core.messages import Translator
from ..rules.core.specs import parse_spec
from ..rules.interface import rules_of
from ..rules.registry import entry_of_game, folder_of
from .level_manners import manner_of
from .level_names import DIAL, LEVEL_NAMES
from .plugins import minimax_plays

_ = Translator(__file__)

LEVELS = tuple(LEVEL_NAMES)
Ladder = dict[str, str]

_MCTS_BUDGETS = ("sims=2", "sims=10", "sims=50", "sims=300", "sims=3000", "seconds=1")
_MINIMAX_BUDGETS = (
    "depth=1,noise=300,oversight=100", "depth=1", "depth=2", "nodes=3000",
    "nodes=60000", "seconds=1",
)  # fmt: skip
_SOLVER = "exact"
_WITHOUT_NETWORK = "mcts:leaf=heuristic,seconds=1"
ANCHOR = 1000  # the rating of `casual`, at every game
RATINGS_FILE = "ratings.toml"
_RATED = re.compile(rf"{DIAL}:rating=(-?[0-9]{{1,4}})")

log = logging.getLogger("coffret.levels")


class Level(NamedTuple):
    name: str
    rating: int | None
    manner: str  # a message: how it plays, in a few words
    or_more: bool = False  # whether the rating was measured on a smaller budget


def ladder_of(game: Game) -> Ladder:
    """The spec of each level on offer, weakest first."""
    if not (ladder := _declared(game)):
        kind, budgets = (
            ("minimax", _MINIMAX_BUDGETS) if minimax_plays(game) else ("mcts", _MCTS_BUDGETS)
        )
        return {level: f"{kind}:{budget}" for level, budget in zip(LEVELS, budgets, strict=True)}
    lower = {level: spec for level, spec in ladder.items() if not _needs_shipped_model(spec)}
    # A network can outdo a solver only by watching the rivals.
    is_solved = _SOLVER in lower.values()
    if lower == ladder or (shipped_model(game) and not (is_solved and game.players == 1)):
        return ladder
    strongest = lower.get("master", _SOLVER if is_solved else _WITHOUT_NETWORK)
    weaker = {level: spec for level, spec in lower.items() if spec != strongest}
    return {**weaker, "master": strongest}


def levels_of(game: Game) -> tuple[str, ...]:
    """The levels that differ, weakest first: fewer where luck leaves less room."""
    return tuple(ladder_of(game))


def spec_of(level: str, game: Game) -> str:
    """A level that is not on offer plays as the nearest one, or the stronger of two."""
    ladder, rung = ladder_of(game), LEVELS.index(level)
    return ladder[min(reversed(ladder), key=lambda name: abs(LEVELS.index(name) - rung))]


def spec_to_play(level: str, game: Game) -> str:
    """`spec_of`, with a warning if these options leave the level without its network."""
    spec = spec_of(level, game)
    searches = parse_spec(spec, "agent").head in ("minimax", "mcts")
    if searches and game.name in digests() and shipped_model(game) is None:
        _warn_once(game.spec, level)
    return spec


def ratings_of(game: Game) -> dict[str, int]:
    """The measured points of the game's dial, by spec, weakest first. Some games have none."""
    entry = entry_of_game(game)
    ratings = _read_ratings(folder_of(entry) / RATINGS_FILE) if entry else {}
    if any(map(_needs_shipped_model, ratings)) and shipped_model(game) is None:
        return {spec: rating for spec, rating in ratings.items() if not _needs_shipped_model(spec)}
    return ratings


def rating_range(game: Game) -> tuple[int, int] | None:
    ratings = ratings_of(game).values()
    return (min(ratings), max(ratings)) if len(ratings) > 1 else None


def describe_levels(game: Game) -> list[Level]:
    """Those on offer, weakest first."""
    ladder, ratings, levels = ladder_of(game), ratings_of(game), []
    for name, spec in ladder.items():
        or_more = bool(ratings) and name == "master" and spec not in ratings
        rating = max(ratings.values()) if or_more else ratings.get(spec)
        levels.append(Level(name, rating, manner_of(name, ladder), or_more))
    return levels


def specs_around(rating: int, game: Game) -> tuple[str, str, float]:
    """The measured points on either side, and how far the rating lies towards the stronger."""
    if (span := rating_range(game)) is None:
        raise CoffretError(
            _(
                "{game} has no ratings: choose a level among {levels}",
                game=game.name,
                levels=listing([LEVEL_NAMES[name] for name in levels_of(game)]),
            )
        )
    if not span[0] <= rating <= span[1]:
        raise CoffretError(
            _(
                "at {game}, write level:rating=N with N from {low} to {high}",
                game=game.name,
                low=str(span[0]),
                high=str(span[1]),
            )
        )
    if rating == span[1]:
        return spec_of("master", game), spec_of("master", game), 0.0
    points = list(ratings_of(game).items())
    above = next(i for i, point in enumerate(points) if point[1] > rating)
    (weaker, low), (stronger, high) = points[above - 1 : above + 1]
    return weaker, stronger, (rating - low) / (high - low)


def points_of(level: str, game: Game) -> tuple[str, str, float]:
    """The same for any spec that `is_level`."""
    if rated := _RATED.fullmatch(level):
        return specs_around(int(rated[1]), game)
    spec = spec_to_play(level, game)
    return spec, spec, 0.0


def is_level(spec: str) -> bool:
    return spec in LEVELS or _RATED.fullmatch(spec) is not None


def level_label(spec: str) -> str | None:
    """What people call a level, as a message. None for any other agent."""
    if rated := _RATED.fullmatch(spec):
        return _("level {rating}", rating=rated[1])
    return LEVEL_NAMES.get(spec)


@cache
def _read_ratings(path: Path) -> dict[str, int]:
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def _declared(game: Game) -> Ladder:
    rules = rules_of(game)
    heads = {parse_spec(spec, "agent").head.casefold() for spec in rules.levels.values()}
    if not set(rules.levels) <= set(LEVELS) or heads & set(LEVELS):
        raise CoffretError(
            _(
                "{game}: levels must give an agent, such as heuristic, to some of {levels}",
                game=game.name,
                levels=listing(LEVELS),
            )
        )
    folder = Path(inspect.getfile(type(rules))).parent
    return {name: _rooted(rules.levels[name], folder) for name in LEVELS if name in rules.levels}


def _rooted(spec: str, folder: Path) -> str:
    """The spec, with its `path` taken from the game's own folder."""
    head, settings = parse_spec(spec, "agent")
    if not settings.get("path"):
        return spec
    settings["path"] = (folder / Path(settings["path"]).expanduser()).as_posix()
    return f"{head}:" + ",".join(f"{key}={_spelled(value)}" for key, value in settings.items())


def _spelled(value: str) -> str:
    if "," not in value:
        return value
    return f"'{value}'" if '"' in value else f'"{value}"'


def _needs_shipped_model(spec: str) -> bool:
    kind, settings = parse_spec(spec, "agent")
    return (kind == "policy" or settings.get("leaf") == "network") and "path" not in settings


@cache
def _warn_once(spec: str, level: str) -> None:
    log.warning(
        _(
            "No shipped network covers {game}: {level} relies on search.",
            game=spec,
            level=LEVEL_NAMES[level],
        )
    )
