"""Portable Game Notation."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TextIO

from ....eval.files.format import (
    FileFormat,
    LoadedGame,
    PendingGame,
    PseudoMove,
    ReadOptions,
    Writer,
)
from ....eval.files.replay import Replay, Replayed
from ....eval.files.text import Lines
from ....eval.records import GameRecord, start_of, unpack
from ....rules import CoffretError, IllegalMove, State, load
from ....rules.core.error_messages import quoted
from ....rules.core.messages import Translator
from ...common.movetext import conversion
from ...common.movetext.result_tags import DOUBLE_FORFEIT, USUAL_RESULTS, is_double_forfeit
from ...common.movetext.syntax import PGN_TOKEN, GameText, PlainMoves, beginnings, game_texts
from ..san import read_line
from .piece_letters import ENGLISH, FRENCH, in_english, joined, languages

_ = Translator(__file__)

GAME = "chess"
_STANDARD = ("", "?", "chess", "standard", "normal", "classical", "orthodox", "fromposition")
_NULL_MOVE, _OTHER_NULL_MOVES = "--", ("Z0", "0000", "@@@@")
_PLAIN = PlainMoves("(?:[NBRQK][a-h]?[1-8]?x?|[a-h]x)?[a-h][1-8](?:=[NBRQ])?|O-O(?:-O)?")
_ONLY_ENGLISH = re.compile("[NBQK]")


def _read(lines: Lines, options: ReadOptions) -> Iterator[PendingGame]:
    for text in game_texts(lines, PGN_TOKEN, _is_result, _PLAIN):
        heading = partial(conversion.heading, text)
        yield PendingGame(text.line, partial(_load, text, options.language), heading)


def _is_result(word: str) -> bool:
    return word in ("1-0", "0-1", "1/2", "½", "1:0", "0:1", "0:0")


def _load(text: GameText, language: str) -> LoadedGame:
    if re.sub("[ _-]", "", (variant := text.tag("Variant")).casefold()) not in _STANDARD:
        also = " (Chess960)" * bool(re.search("(?i)fischer", variant))
        raise CoffretError(
            _("Coffret does not play the variant {name}", name=quoted(variant) + also)
        )
    if text.problem:
        raise CoffretError(text.problem)
    # `0-0` is castling, unless it ends a game that has that result or no other move.
    unplayed = not (text.moves[1:] or text.tag("FEN"))
    if not text.result and (unplayed or is_double_forfeit(text.tag("Result"))):
        text.result = text.moves.pop() if text.moves[-1:] == [DOUBLE_FORFEIT] else None
    start, errors = start_at(text.tag("FEN") or None), []
    if language != "fr" or _ONLY_ENGLISH.search("".join(text.moves)):
        actions, last = read_line(start, text.moves)
        if len(actions) == 2 * len(text.moves):
            return conversion.loaded(text, Replayed(start, actions, last))
    text.moves = [_NULL_MOVE if m in _OTHER_NULL_MOVES else m for m in joined(text.moves)]
    preferred = FRENCH if language == "fr" else ENGLISH
    for letters in languages(text.moves, start.position.split()[0], preferred):
        replay = Replay(start)
        play = (
            partial(replay.play, language="fr") if letters == FRENCH else _player(replay, letters)
        )
        try:
            conversion.play_moves(text.moves, play, _ply(start))
        except IllegalMove as error:
            read_as = _("{why} (read with {language} piece letters)", why=error, language=letters)
            errors.append(error if letters == ENGLISH else IllegalMove(read_as))
        else:
            return conversion.loaded(text, replay)
    raise errors[0]


def _player(replay: Replay, letters: str) -> Callable[[str], None]:
    def play(text: str) -> None:
        text = text if letters == ENGLISH else in_english(text, letters)
        actions, _after = read_line(replay.last, [text])
        replay.play(unpack(actions)[0] if actions else text)

    return play


@lru_cache(maxsize=1)
def start_at(fen: str | None) -> State:
    if fen and re.fullmatch("[A-Ha-h]{1,4}", "".join(fen.split()[2:3])):
        raise CoffretError(_("Coffret does not play Chess960, whose castling rights this FEN has"))
    return load(GAME).start(fen)


def _ply(state: State) -> int:
    fields = state.position.split()
    return 2 * (int(fields[5]) - 1) + (fields[1] == "b")


def _null_move(state: State) -> State:
    board, side, rights, _en_passant, quiet, number = state.position.split()
    turn = f"b {rights} - {int(quiet) + 1} {number}"
    if side == "b":
        turn = f"w {rights} - {int(quiet) + 1} {int(number) + 1}"
    return state.game.start(f"{board} {turn}")


def _write(out: TextIO, records: Iterable[GameRecord]) -> None:
    for record in records:
        start, result = start_of(record), USUAL_RESULTS.get(record.places, "*")
        out.write(conversion.written(record, start, _ply(start), result, {}))


_MOVE = "(?:[A-Z♔-♟]?[a-h]?[1-8]?x?[a-h][1-8]|O-O)"
FORMAT = FileFormat(
    "PGN",
    _read,
    Writer(_write, tells_searches=True),
    PseudoMove(re.compile(_NULL_MOVE), _null_move),
    re.compile(rf'(?m)\[FEN "\w++/|(?<![0-9.])[0-9]{{1,3}}\.++ ?{_MOVE}|^{_MOVE}\s{{1,2}}{_MOVE}'),
    _ply,
    beginnings,
)
