"""From what a user asks for, in Python, in flags or in a TOML file, to a plan."""

import math
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypedDict

from msgspec import Meta

from ...agents.base import Agent, BuiltIn
from ...agents.factory import english_spec, is_built_in, label_of
from ...rules import CoffretError, Game
from ...rules.core.error_messages import quoted, unknown
from ...rules.core.messages import translate
from ...rules.interface import rules_of
from ..plan import (
    GAUNTLET,
    MATCH,
    MAX_AGENTS,
    MAX_BOOK_TURNS,
    MAX_GAMES,
    ROUND_ROBIN,
    SEED_BITS,
    SWISS,
    AgentCount,
    Plan,
    setting,
)
from ..printable import printable
from .dealer import Openings

Entrant: TypeAlias = str | Agent
File: TypeAlias = str | os.PathLike[str]

COUNTED_OPENINGS = 1000  # that a large book is searched for, in case its games begin alike
DEFAULT_GAMES, DEFAULT_SPRT_GAMES = 100, 100_000
OPENING_TURNS = 2  # per seat, where no die or card varies the games
MAX_TABLES = 40_000

WorkerCount: TypeAlias = Annotated[int, Meta(ge=1, le=256)]
BookTurns: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_BOOK_TURNS)]


class Settings(TypedDict, total=False):
    """`docs/tournaments.md` explains each. None stands for the default."""

    games: int | None
    seed: int | None
    format: str | None
    table: int | None
    rounds: int | None
    book: File | None
    book_turns: int | None
    opening_turns: int | None
    clock: str | float | tuple[float, float] | None
    move_time: float | None
    margin: float | None
    max_turns: int | None
    judge: str | None
    win_at: float | None
    draw_at: float | None
    sprt: bool | Sequence[float] | None
    # These change no game, and so may differ when a run is resumed.
    timeout: float | None
    anchor: str | None
    out: File | None
    workers: int | None
    ray: str | None


def given_settings(settings: Mapping[str, Any], *more: str) -> dict[str, Any]:
    for name in settings:
        if name not in Settings.__annotations__ and name not in more:
            raise CoffretError(unknown("setting", name, [*more, *Settings.__annotations__]))
    return {name: value for name, value in settings.items() if value is not None}


def path_of(name: str, value: Any) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise CoffretError(f"{name} must be a file's name, not {quoted(value)}")
    if any(letter < " " for letter in str(value)):  # as in TOML's "runs\new.db"
        raise CoffretError(
            f"{name} {quoted(str(value))} holds a control character: write / for each backslash"
        )
    return Path(os.path.expanduser(value))  # noqa: PTH111 - Path's raises on an unknown user


def read_settings(path: Path) -> dict[str, Any]:
    """The settings in a file, with `game` and `agents`. Its files lie beside it."""
    from ..files.toml import read_toml

    written = read_toml(path)
    try:
        values = {key.casefold().replace("-", "_"): value for key, value in written.items()}
        if len(values) < len(written):
            raise CoffretError("a setting is given twice, in two spellings")
        values = given_settings(values, "game", "agents")
        if "game" not in values:
            raise CoffretError('name the game, as in game = "ID", with an id from `coffret games`')
        for name in values.keys() & {"book", "out"}:
            values[name] = path.parent / path_of(name, values[name])
    except ValueError as error:
        raise CoffretError(f"{path}: {error}") from None
    return values


def entrants_of(agents: Iterable[Entrant] | None, specs_only: bool) -> list[Entrant]:
    if isinstance(agents, str | Mapping) or not isinstance(agents, Iterable):
        raise CoffretError("give the agents as a list, such as ['heuristic', 'random']")
    entrants = list(agents)
    for entrant in entrants:
        if not isinstance(entrant, str | Agent):
            raise CoffretError(f"{quoted(entrant)} is neither a spec nor an object with choose()")
        if specs_only and not isinstance(entrant, str):
            raise CoffretError("workers and result files need specs: write py:FILE.py:NAME")
    return [english_spec(each) if isinstance(each, str) else each for each in entrants]


def results_file(value: Any) -> Path:
    path = path_of("out", value)
    if path.suffix != ".db" and _is_export(path.suffix):
        raise CoffretError(
            f"out is an SQLite file: name it {path.with_suffix('.db')}, and `coffret report` will"
            f" make {path.suffix} from it"
        )
    return path


def _is_export(suffix: str) -> bool:
    from ..files.suffixes import format_for

    found = format_for(suffix)
    return bool(found and found.writer) or suffix.casefold() in (".json", ".html")


def default_seed(entrants: Sequence[Entrant], existing: Plan | None) -> dict[str, Any]:
    """Another's code could foresee the dice from any seed that it can guess."""
    if all(is_built_in(e) if isinstance(e, str) else isinstance(e, BuiltIn) for e in entrants):
        return {"seed": 0}
    if existing is not None:
        return {"seed": existing.seed, "seed_drawn": existing.seed_drawn}
    return {"seed": secrets.randbits(SEED_BITS), "seed_drawn": True}


def make_plan(game: Game, entrants: Sequence[Entrant], given: Mapping[str, Any]) -> Plan:
    """`given` holds the format, the seed and the book's digest."""
    count, kind = len(entrants), given["format"]
    if count < min(2, game.players) or not count:
        raise CoffretError("name more agents, such as: heuristic random (one may be named twice)")
    if count > MAX_AGENTS:
        raise CoffretError(f"name at most {MAX_AGENTS} agents, not {count}")
    varied = game.has_chance or "book" in given
    defaults = {
        "games": DEFAULT_SPRT_GAMES if given.get("sprt") else DEFAULT_GAMES,
        "table": count if game.players == 1 else min(count, game.players),
        "rounds": math.ceil(math.log2(count)) if kind == SWISS else None,
        "opening_turns": 0 if varied else OPENING_TURNS * game.players,
    }
    specs = [each if isinstance(each, str) else type(each).__name__ for each in entrants]
    names = [label_of(each) if isinstance(each, str) else type(each).__name__ for each in entrants]
    facts = {
        "game": game.spec,
        "version": game.version,
        "start": game.start().position,
        "seats": [translate(rules_of(game).seat_name(seat), "en") for seat in range(game.players)],
        "agents": specs,
        "labels": _distinct([printable(name) for name in names]),
    }
    if game.players == 1 and (kind not in (MATCH, ROUND_ROBIN) or "table" in given):
        raise CoffretError(f"{game.spec} is played alone, for a score table: drop format and table")
    if "table" in given and not 2 <= setting("table", given["table"], AgentCount) <= game.players:
        raise CoffretError(f"table must be from 2 to the game's {game.players} seats")
    plan = Plan.read({**defaults, **given, **facts})
    _check_format(plan, game)
    _check_judge(plan, game)
    return plan


def with_starts(plan: Plan, game: Game, book: Openings) -> Plan:
    """It reads the first openings, so a file that is no book is refused before any game."""
    wanted = min(math.ceil(plan.games / plan.table), COUNTED_OPENINGS)
    count = found if (found := book.draw(wanted)) < wanted else book.most
    if game.has_chance or plan.opening_turns:
        return plan
    return replace(plan, starts=min(count, MAX_GAMES) or 1)


def _distinct(names: list[str]) -> list[str]:
    """Numbered where they clash."""
    while len(set(names)) < len(names):
        names = [
            f"{name} #{names[: i + 1].count(name)}" if names.count(name) > 1 else name
            for i, name in enumerate(names)
        ]
    return names


def _check_format(plan: Plan, game: Game) -> None:
    count = len(plan.agents)
    if plan.format == MATCH and plan.table < count:
        more = count > game.players and count in rules_of(game).seats
        raise CoffretError(
            f"a table of {plan.table} at {game.spec} cannot seat {count} agents: play a tournament"
            + f", or set players={count}" * more
        )
    if plan.rounds is not None and plan.format != SWISS:
        raise CoffretError("only a Swiss tournament has rounds: add format swiss, or drop rounds")
    if plan.sprt and (plan.format != MATCH or count != 2):
        raise CoffretError("sprt tests one agent against another: play a match between two")
    check_size(plan)


def check_size(plan: Plan) -> None:
    count = len(plan.agents)
    tables = {
        ROUND_ROBIN: math.comb(count, plan.table),
        GAUNTLET: math.comb(count - 1, plan.table - 1),
        MATCH: math.comb(count, plan.table),
    }.get(plan.format, 1)
    if tables > MAX_TABLES or tables * plan.games > MAX_GAMES:
        raise CoffretError(
            f"{tables:,} pairings of {plan.games:,} games are too many (at most {MAX_TABLES:,}, and"
            f" {MAX_GAMES:,} games in all): choose fewer games, table 2, or format swiss"
        )


def _check_judge(plan: Plan, game: Game) -> None:
    if (plan.judge is None) != (plan.win_at is None and plan.draw_at is None):
        raise CoffretError("adjudication needs a judge, and win_at or draw_at in its units")
    if plan.judge is not None and (game.players != 2 or game.has_chance or game.has_secrets):
        raise CoffretError("a judge needs two seats, no chance and no secrets: use max_turns")
    if plan.win_at is not None and plan.draw_at is not None and plan.draw_at >= plan.win_at:
        raise CoffretError("draw_at must be below win_at")
