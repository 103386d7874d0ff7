"""Formats for any game: JSON Lines, which keeps everything, and CSV, for spreadsheets."""

import csv
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TextIO

from ...rules import CoffretError, Game, load
from ...rules.core.errors import quoted
from ..records import Forfeit, GameRecord, is_users_own
from .format import Format, Found, Loaded, Wishes
from .liberties import Line
from .text import Lines, one_line

VERSION = 1
Check = Callable[[Any], bool]


def _of(kind: type) -> Check:
    return lambda value: type(value) is kind


def _each(check: Check) -> Check:
    return lambda values: isinstance(values, list) and all(map(check, values))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and -math.inf < value < math.inf


def _is_forfeit(value: Any) -> bool:
    return isinstance(value, dict) and _of(int)(value.get("seat")) and _of(str)(value.get("reason"))


_FIELDS: dict[str, Check] = {
    **dict.fromkeys(("game", "start", "reason"), _of(str)),
    **dict.fromkeys(("format", "version", "opening"), _of(int)),
    **dict.fromkeys(("agents", "moves"), _each(_of(str))),
    **dict.fromkeys(("scores", "returns", "seconds"), _each(_is_number)),
    "truncated": _of(bool),
    "places": _each(_of(int)),
    "forfeits": _each(_is_forfeit),
    "tags": lambda tags: isinstance(tags, dict) and all(map(_of(str), tags.values())),
}
_PER_SEAT = ("agents", "places", "scores", "returns", "seconds")


def _read_json(lines: Lines, wishes: Wishes) -> Iterator[Found]:
    for number, text in lines:
        if text.strip():
            yield Found(number, partial(_load, text, wishes.game))


def _load(text: str, wanted: Game | None) -> Loaded:
    fields = _fields(text)
    game = _game(fields.pop("game"), wanted)
    for name in _PER_SEAT:
        if fields.get(name) and len(fields[name]) != game.players:
            raise CoffretError(f"its {name} should have one entry for each of {game.players} seats")
    fields["forfeits"] = [
        Forfeit(each["seat"], each["reason"]) for each in fields.get("forfeits", [])
    ]
    if not all(0 <= each.seat < game.players for each in fields["forfeits"]):
        raise CoffretError("one of its forfeits names a seat that the game lacks")
    line = Line(game.start(fields.pop("start", None)))
    for number, move in enumerate(fields.pop("moves", []), 1):
        try:
            line.play(move)
        except CoffretError as error:
            raise type(error)(f"move {number}: {error}") from None
    agents = fields.pop("agents", None) or ["?"] * game.players
    rest = {name: (*value,) if isinstance(value, list) else value for name, value in fields.items()}
    return line.loaded(agents, **rest)


def _fields(text: str) -> dict[str, Any]:
    """Those that we know, checked. Only `game` is required."""
    try:
        plain = json.loads(text)
    except (ValueError, RecursionError):
        plain = None
    if not isinstance(plain, dict) or "game" not in plain:
        raise CoffretError('each line must be one JSON object, with a "game"')
    if _is_number(version := plain.get("format", VERSION)) and version > VERSION:
        raise CoffretError(f"it has format {quoted(version)}, not {VERSION}: upgrade Coffret")
    fields = {
        name: plain[name] for name in _FIELDS if plain.get(name) is not None or name == "game"
    }
    for name, value in fields.items():
        if not _FIELDS[name](value):
            raise CoffretError(f"its {name} cannot be {quoted(value)}")
    return {name: value for name, value in fields.items() if name not in ("format", "version")}


def _game(spec: str, wanted: Game | None) -> Game:
    if not is_users_own(spec):
        return load(spec)
    if wanted is None or wanted.spec != spec:  # a file never makes us import code
        raise CoffretError(f"it is a game of {quoted(spec)}: load that game yourself, and pass it")
    return wanted


def _write_json(out: TextIO, records: Iterable[GameRecord]) -> None:
    for record in records:
        out.write(json.dumps({"format": VERSION, **record.to_dict()}, allow_nan=False) + "\n")


def write_rows(out: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """As CSV in which no text can pass for a formula."""
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def _inert(text: str) -> str:
    text = one_line(text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _rows(records: Iterable[GameRecord]) -> Iterator[list[object]]:
    seats, columns = 0, ("agent", "place", "score", "return", "seconds", "forfeit")
    for number, record in enumerate(records, 1):
        if number == 1:
            seats = len(record.agents)
            per_seat = [f"{column}_{seat}" for seat in range(seats) for column in columns]
            yield ["number", "game", "ending", *per_seat]
        if len(record.agents) > seats:
            raise CoffretError(f"game {number} has more seats than the first: use .jsonl")
        row: list[object] = [number, record.game, record.reason]
        for seat in range(seats):
            row += [(getattr(record, name)[seat:] or [None])[0] for name in _PER_SEAT]
            row.append("; ".join(each.reason for each in record.forfeits if each.seat == seat))
        yield row


JSONL = Format("JSON Lines", None, _read_json, _write_json)
CSV = Format("CSV", None, None, lambda out, records: write_rows(out, _rows(records)))
