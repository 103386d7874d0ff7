"""Portable Draughts Notation, for international draughts and English checkers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TextIO

from ...rules import BadPosition, CoffretError, Game, IllegalMove, State, load
from ...rules.core.errors import quoted
from ..records import GameRecord
from . import scoresheet
from .format import Format, Found, Loaded, Wishes
from .liberties import Line
from .movetext import Entry, entries
from .text import Lines


class GameType(NamedTuple):
    number: str
    results: Mapping[scoresheet.Places, str]


MAX_DOUBTS = 3  # ambiguous captures in one game
# The smaller board first: a game that fits both is taken for checkers.
TYPES = {
    "checkers": GameType("21", scoresheet.USUAL_RESULTS),
    "draughts": GameType("20", {(1, 2): "2-0", (2, 1): "0-2", (1, 1): "1-1"}),
}
_OTHERS = {
    "22": "Italian", "23": "pool", "24": "Spanish", "25": "Russian", "26": "Brazilian",
    "27": "Canadian", "28": "Portuguese", "29": "Czech", "30": "Turkish", "31": "Thai",
    "40": "Frisian", "41": "Spantsiretti",
}  # fmt: skip
_STANDARD = ("", "?", "standard", "normal", "from position", "international", "english", *TYPES)
# First moves that only White can make, and only on the small board.
_WHITE_BEGINS = {
    r"[aceg]3-[bdfh]4": "Russian draughts, or Brazilian or Czech",
    r"2[1-4]-(1[7-9]|20)": "Italian draughts, or Spanish",
}


def _read(lines: Lines, wishes: Wishes) -> Iterator[Found]:
    order = [wishes.game.name] if wishes.game else list(TYPES)
    for entry in entries(lines, _is_result):
        yield Found(entry.line, partial(_load, entry, order))


def _is_result(word: str) -> bool:
    """Those that cannot be moves."""
    return bool(re.fullmatch(r"0-[0-9]+|[0-9]+-0|([0-9])-\1|1/2(-1/2)?|½-½", word))


def _load(entry: Entry, order: list[str]) -> Loaded:
    """Without a GameType, try each game that fits; the file's last one goes first next time."""
    names = _declared(entry) or _fitting(entry, order)
    if entry.problem:
        raise CoffretError(entry.problem)
    if not entry.result and entry.moves[-1:] == [entry.tag("Result")]:  # such as Delft's 4-6
        entry.result = entry.moves.pop()
    errors = []
    for name in names:
        for fen in _fens(entry.tag("FEN"), name):
            try:
                start, crowned = _start(load(name), fen)
                line, chosen = _replay(start, entry.moves, MAX_DOUBTS)
            except CoffretError as error:
                errors.append(error if _declared(entry) else _guessed(error, name))
            else:
                if repairs := crowned + chosen:
                    entry.tags["Repaired"] = "; ".join(repairs)
                order.sort(key=name.__ne__)
                return scoresheet.loaded(entry, line)
    raise errors[0]


def _start(game: Game, fen: str | None) -> tuple[State, list[str]]:
    """A man on the far row can only be a king that lost its K."""
    repairs: list[str] = []
    while True:
        try:
            return game.start(fen), repairs
        except BadPosition as error:
            square = re.search("write K([0-9]+)$", str(error))
            mended = square and fen and re.sub(rf"(?<=[WB,])0?(?={square[1]}\b)", "K", fen)
            if not square or not mended or mended == fen:
                raise
            fen = mended
            repairs.append(f"the man on {square[1]} is a king")


def _replay(start: State, moves: list[str], doubts: int) -> tuple[Line, list[str]]:
    """Where two captures share their ends, take the first that lets the game go on as written."""
    line = Line(start)
    try:
        scoresheet.replay(moves, line.play, _ply(start))
    except IllegalMove:
        at, state = len(line.states) - 1, line.last
        routes = [state.notation(action).split("x") for action in state.legal_actions()]
        ends = [square.lstrip("0") for square in re.findall("[0-9]+", moves[at])]
        fitting = []
        for route in ("x".join(each) for each in routes if doubts and [each[0], each[-1]] == ends):
            with suppress(IllegalMove):
                fitting.append(
                    (route, _replay(start, [*moves[:at], route, *moves[at + 1 :]], doubts - 1))
                )
        if not fitting:
            raise
        route, (line, later) = fitting[0]
        rivals = "".join(f", though {other} fits too" for other, _ in fitting[1:])
        return line, [f"{moves[at]} is {route}{rivals}", *later]
    return line, []


def _guessed(error: CoffretError, name: str) -> CoffretError:
    return type(error)(f"{error} (read as {name}, having no GameType tag)")


def _declared(entry: Entry) -> list[str]:
    if (variant := entry.tag("Variant")).casefold() not in _STANDARD:
        raise CoffretError(f"Coffret does not play the variant {quoted(variant)}")
    if not (number := entry.tag("GameType").partition(",")[0].strip(" ?")):
        return []
    if names := [name for name, kind in TYPES.items() if kind.number == number]:
        return names
    named = f"{_OTHERS[number]} draughts" if number in _OTHERS else "this game"
    raise CoffretError(f"Coffret does not play {named} (GameType {quoted(number)})")


def _fitting(entry: Entry, order: list[str]) -> list[str]:
    for opening, variants in _WHITE_BEGINS.items():
        if entry.moves and not entry.tag("FEN") and re.match(opening, entry.moves[0].lower()):
            raise CoffretError(f"Coffret does not play {variants}: White begins, on 8x8 squares")
    fen = re.sub("(?i):[hf][0-9]+|:[wb]", " ", entry.tag("FEN"))
    squares = set(re.findall("[a-j]?[0-9]{1,2}", " ".join([fen, *entry.moves])))
    grids = {name: load(name)._rules.grid for name in order}  # type: ignore[attr-defined]
    strays = {name: sum(grids[name].find(each) is None for each in squares) for name in order}
    return [name for name in order if strays[name] == min(strays.values())]


def _fens(fen: str, name: str) -> list[str | None]:
    """`?` leaves open who moves."""
    if not fen.startswith("?"):
        return [fen or None]
    return [load(name)._rules.seat_name(seat)[0] + fen[1:] for seat in range(2)]


def _ply(start: State) -> int:
    return max(start.mover, 0)


def _write(out: TextIO, records: Iterable[GameRecord]) -> None:
    for record in records:
        start = record._first(None)
        kind = TYPES[start.game.name]
        result = kind.results.get(record.places, "*")
        out.write(scoresheet.written(record, start, _ply(start), result, {"GameType": kind.number}))


PDN = Format("PDN", tuple(TYPES), _read, _write)
