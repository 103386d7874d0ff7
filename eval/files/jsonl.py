"""JSON Lines, which holds any game and keeps all of its record."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, TextIO

from ...rules import CoffretError, Game, load
from ...rules.core.error_messages import quoted
from ...rules.core.messages import Translator
from ...rules.core.validation import filled
from ...rules.interface import rules_of
from ..records import PER_SEAT, Annotation, Figure, Forfeit, GameRecord, Search, is_users_own
from .format import (
    MAX_MOVES,
    TOO_MANY_MOVES,
    FileFormat,
    Heading,
    LoadedGame,
    PendingGame,
    ReadOptions,
    Writer,
    each_line,
)
from .replay import Replay
from .text import Lines

_ = Translator(__file__)
VERSION = 1
_NOTES = ("searches", "annotations")  # written only where there are some


class _Fields(NamedTuple):
    """The keys of a line. Those that are missing or null follow from the game and its moves."""

    game: str
    format: int | None = None
    version: int | None = None
    start: str | None = None
    agents: tuple[str, ...] | None = None
    moves: tuple[str, ...] | None = None
    opening: int | None = None
    reason: str | None = None
    truncated: bool | None = None
    places: tuple[int, ...] | None = None
    scores: tuple[Figure, ...] | None = None
    returns: tuple[Figure, ...] | None = None
    forfeits: tuple[Forfeit, ...] | None = None
    seconds: tuple[Figure, ...] | None = None
    tags: dict[str, str] | None = None
    searches: tuple[Search, ...] | None = None
    annotations: tuple[Annotation, ...] | None = None


def _read(lines: Lines, options: ReadOptions) -> Iterator[PendingGame]:
    for number, text in lines:
        if text.strip():
            yield PendingGame(number, partial(_load, text, options.game), partial(_heading, text))


def _heading(text: str) -> Heading:
    try:
        fields = _fields(text)
    except CoffretError:  # which loading it will report
        return Heading()
    tags = {"Event": fields["game"], **fields.get("tags", {})}
    return Heading(fields.get("agents", ()), tags["Event"], tags.get("Date", ""))


def _load(text: str, wanted: Game | None) -> LoadedGame:
    fields = _fields(text)
    game = _game(fields.pop("game"), wanted)
    for name in PER_SEAT:
        if fields.get(name) and len(fields[name]) != game.players:
            raise CoffretError(
                _(
                    "its {key} should have one entry for each of {seats} seats",
                    key=name,
                    seats=game.players,
                )
            )
    if not all(0 <= each.seat < game.players for each in fields.get("forfeits", ())):
        raise CoffretError(_("one of its forfeits names a seat that the game lacks"))
    if len(moves := fields.pop("moves", ())) > MAX_MOVES:
        raise CoffretError(TOO_MANY_MOVES)
    if not all(0 <= note.move < len(moves) for name in _NOTES for note in fields.get(name, ())):
        raise CoffretError(_("one of its notes names a move that the game lacks"))
    start = fields.pop("start", None)
    replay = Replay(game.start(start and rules_of(game).restated(start)))
    for number, move in enumerate(moves, 1):
        try:
            replay.play(move)
        except CoffretError as error:
            raise type(error)(_("move {number}: {why}", number=number, why=error)) from None
    agents = fields.pop("agents", None) or ["?"] * game.players
    return replay.loaded(agents, **fields)


def _fields(text: str) -> dict[str, Any]:
    """Those of a record that the line gives, checked."""
    try:
        plain = json.loads(text)
    except (ValueError, RecursionError):
        plain = None
    if not isinstance(plain, dict) or "game" not in plain:
        raise CoffretError(_('each line must be one JSON object, with a "game"'))
    if isinstance(version := plain.get("format"), int | float) and version > VERSION:
        raise CoffretError(
            _(
                "it has format {found}, not {known}: upgrade Coffret",
                found=quoted(version),
                known=VERSION,
            )
        )
    fields = filled(_Fields, plain)._replace(format=None, version=None)._asdict()
    return {name: value for name, value in fields.items() if value is not None}


def _game(spec: str, wanted: Game | None) -> Game:
    if not is_users_own(spec):
        return load(spec)
    if wanted is None or wanted.spec != spec:  # a file never makes us import code
        raise CoffretError(
            _("it is a game of {game}: load that game yourself, and pass it", game=quoted(spec))
        )
    return wanted


def _write(out: TextIO, records: Iterable[GameRecord]) -> None:
    for record in records:
        fields = {name: getattr(record, name) for name in GameRecord.__dataclass_fields__}
        fields |= {"forfeits": list(map(vars, record.forfeits)), "tags": dict(record.tags)}
        for name in _NOTES:
            if notes := fields.pop(name):
                fields[name] = [_stated(vars(note)) for note in notes]
        out.write(json.dumps({"format": VERSION, **fields}, allow_nan=False) + "\n")


def _stated(note: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in note.items() if value not in (None, "", ())}


JSONL = FileFormat(
    "JSON Lines",
    _read,
    Writer(_write),
    signature=re.compile(r'\A\s*+\{\s*+"'),
    beginnings=each_line,
)
