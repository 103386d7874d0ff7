"""Portable Draughts Notation, for international draughts and English checkers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import TextIO

from .....eval.files.format import (
    FileFormat,
    LoadedGame,
    PendingGame,
    PseudoMove,
    ReadOptions,
    Writer,
)
from .....eval.files.replay import Replay
from .....eval.files.text import Lines
from .....eval.records import GameRecord, start_of
from .....rules import BadPosition, CoffretError, Game, IllegalMove, State, load
from .....rules.core.messages import Translator
from .....rules.interface import rules_of
from ...movetext import conversion
from ...movetext.result_tags import USUAL_RESULTS, Places, places_of
from ...movetext.syntax import PDN_TOKEN, GameText, beginnings, game_texts
from . import dialects
from .dialects import CHECKERS, DRAUGHTS

_ = Translator(__file__)

MAX_AMBIGUITIES = 3  # of the captures in one game
SETUP = re.compile(r'/FEN "([^"]*)"/')
LOOK_AHEAD = 1000  # games, for one that shows which board the file is of
RESULTS: Mapping[str, Mapping[Places, str]] = {
    CHECKERS: USUAL_RESULTS,
    DRAUGHTS: {(1, 2): "2-0", (2, 1): "0-2", (1, 1): "1-1"},
}
UNTAGGED = {
    CHECKERS: " " + _("(read as checkers, having no GameType tag)"),
    DRAUGHTS: " " + _("(read as draughts, having no GameType tag)"),
}


class _Boards:
    """What is known of a file, for its games that fit both boards."""

    def __init__(self, game: Game | None) -> None:
        self.order = [game.name] if game else [CHECKERS, DRAUGHTS]  # the likelier first
        self.named = self.known = game is not None

    def prefer(self, name: str) -> None:
        self.order.sort(key=name.__ne__)


def _read(lines: Lines, options: ReadOptions) -> Iterator[PendingGame]:
    boards, waiting = _Boards(options.game), []
    found = map(_tidied, game_texts(lines, PDN_TOKEN, _is_result))
    for text in islice(found, 0 if boards.named else LOOK_AHEAD):
        waiting.append(text)
        if len(names := _openable(text)) == 1:
            boards.prefer(names[0])
            boards.known = True
            break
    if not boards.known and any(_result(each) in RESULTS[DRAUGHTS].values() for each in waiting):
        boards.prefer(DRAUGHTS)
        boards.known = True
    for text in chain(waiting, found):
        yield PendingGame(
            text.line, partial(_load, text, boards), partial(conversion.heading, text)
        )


def _is_result(word: str) -> bool:
    """Those that cannot be moves."""
    return bool(re.fullmatch(r"0[-:][0-9]{1,2}|[0-9]{1,2}[-:]0|([0-9])-\1|1/2|½", word))


def _result(text: GameText) -> str:
    return text.tag("Result").strip("*?") or text.result or ""


def _tidied(text: GameText) -> GameText:
    text.moves = [move for move in text.moves if move != "N"]  # a novelty
    if not text.result:
        while text.moves[-1:] == [text.tag("Result")]:  # such as Delft's 4-6
            text.result = text.moves.pop()
    setup = SETUP.fullmatch(text.moves[0]) if text.moves else None
    if setup and setup[1][1:] != "::" and not text.tag("FEN"):
        text.tags["FEN"], text.moves = setup[1], text.moves[1:]
    return text


def _openable(text: GameText) -> list[str]:
    """The games in which its start and its first move are legal."""
    try:
        if names := dialects.declared(text):
            return names
        for name in dialects.fitting(text, list(RESULTS)):
            with suppress(BadPosition, IllegalMove):
                start = _start(load(name), _fens(text.tag("FEN"), name)[0])[0]
                dialects.refuse_lookalikes(text, start, named=False)
                _replay(start, dialects.whole_captures(text.moves)[:1], MAX_AMBIGUITIES)
                names.append(name)
    except CoffretError:  # a game that we do not play, which is refused in its turn
        return []
    return names


def _load(text: GameText, boards: _Boards) -> LoadedGame:
    """Without a GameType, try each game that fits; the file's last one goes first next time."""
    declared = dialects.declared(text)
    names = declared or dialects.fitting(text, boards.order)
    if text.problem:
        raise CoffretError(text.problem)
    blank = not (declared or boards.known or text.moves or text.tag("FEN"))
    if blank and len(set(places_of(_result(text)))) == 2:
        raise CoffretError(
            _(
                "nothing shows whether its result is White's, as in draughts, or Black's, as in"
                ' checkers: add [GameType "20"] or [GameType "21"]'
            )
        )
    errors = []
    for name in names:
        for fen, moves, how in _readings(text, name):
            remark = how if declared else UNTAGGED[name]
            try:
                start, crowned = _start(load(name), fen)
            except CoffretError as error:
                errors.append(type(error)(str(error) + remark))
                continue
            if not declared:
                dialects.refuse_lookalikes(text, start, boards.named)
            try:
                replay, chosen = _replay(start, moves, MAX_AMBIGUITIES)
            except CoffretError as error:
                errors.append(type(error)(str(error) + remark))
                continue
            if repairs := crowned + chosen:
                text.tags["Repaired"] = "; ".join(repairs)
            boards.prefer(name)
            return conversion.loaded(text, replay)
    raise errors[0]


def _readings(text: GameText, name: str) -> Iterator[tuple[str | None, list[str], str]]:
    """Each start and moves that it may mean, with a remark for an error in them."""
    moves = dialects.whole_captures(text.moves)
    for fen in _fens(text.tag("FEN"), name):
        if dialects.is_turned(text):
            usual = fen and _start(load(name), fen)[0].position == load(name).start().position
            turned = fen if usual else fen and dialects.turned_fen(fen)
            yield (
                turned,
                [*map(dialects.turned_move, moves)],
                " " + _("(with the board turned round)"),
            )
            yield turned, moves, ""
        yield fen, moves, ""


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


def _replay(start: State, moves: list[str], guesses: int) -> tuple[Replay, list[str]]:
    """Where two captures share their ends, take the first that lets the game go on as written."""
    replay = Replay(start)
    try:
        conversion.play_moves(moves, replay.play, _ply(start))
    except IllegalMove:
        at, state = len(replay.states) - 1, replay.last
        routes = [state.notation(action).split("x") for action in state.legal_actions()]
        ends = [square.lstrip("0") for square in re.findall("[0-9]+", moves[at])]
        fitting = []
        for route in ("x".join(each) for each in routes if guesses and [each[0], each[-1]] == ends):
            with suppress(IllegalMove):
                fitting.append(
                    (route, _replay(start, [*moves[:at], route, *moves[at + 1 :]], guesses - 1))
                )
        if not fitting:
            raise
        route, (replay, later) = fitting[0]
        rivals = "".join(f", though {other} fits too" for other, _replayed in fitting[1:])
        return replay, [f"{moves[at]} is {route}{rivals}", *later]
    return replay, []


def _fens(fen: str, name: str) -> list[str | None]:
    """`?` leaves open who moves."""
    if not fen.startswith("?"):
        return [fen or None]
    return [rules_of(load(name)).seat_name(seat)[0] + fen[1:] for seat in range(2)]


def _ply(start: State) -> int:
    return max(start.mover, 0)


def _setup(state: State, fen: str) -> State:
    """A new position. One without pieces, such as `B::`, only gives the turn."""
    return state.game.start(fen[0] + state.position[1:] if fen[1:] == "::" else fen)


def _write(out: TextIO, records: Iterable[GameRecord]) -> None:
    for record in records:
        start = start_of(record)
        name = start.game.name
        result, tags = RESULTS[name].get(record.places, "*"), {"GameType": dialects.NUMBERS[name]}
        out.write(conversion.written(record, start, _ply(start), result, tags, ending="*"))


# PDN 3.0 closes every game with `*`. Other closings are ignored in comparing two exports.
_CLOSING = re.compile(r"(?:^| )(?:\*|[012]-0|0-[12]|1-1|1/2-1/2)$")
_MOVE = "(?:[0-9]{1,2} ?[-x] ?[1-9]|[aceg]3-[bdfh]4|[bdfh]6-[aceg]5)"
FORMAT = FileFormat(
    "PDN",
    _read,
    Writer(_write, _CLOSING, tells_searches=True),
    PseudoMove(SETUP, _setup),
    re.compile(r'\[GameType |FEN "[WB?]:|(?<![0-9.])[0-9]{1,3}\.++ {0,3}' + _MOVE),
    _ply,
    beginnings,
)
