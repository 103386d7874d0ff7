"""Whole games in standard algebraic notation, compiled, for reading and writing large files.

It reads only what the PGN standard spells out. `notation.py` reads all the rest, a move at a time.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ...rules import State
from ...rules.core.machine import invoke
from ...rules.core.vtable import GameVTable, RepetitionHistory, advance
from ...rules.interface import make_state, record_of, repetition_history, vtable_of
from ...rules.jit import address, at, call, entry_of, to_bytes
from ...rules.kit import OVER, Array, Record, bit, copy_of, ctz, i8, i16, i64, kernel, mul, plus
from .actions import IDS, NUM_ACTIONS, decode, underpromotion
from .board import A_FILE, END_RANKS, FLIP, KING, KNIGHT, LETTERS, PAWN, QUEEN
from .rules import ANYWHERE, CHECKMATE, Board, king_of, targets

LONGEST = 8  # characters of a move, with the space after it
UNREADABLE = -1
FILE_A, RANK_1, SPACE, TAKES, BECOMES, CASTLE, DASH, CHECK, MATE = b"a1 x=O-+#"
SYMBOLS = np.frombuffer(LETTERS.encode(), np.int8)
KINDS = np.array([max(LETTERS.find(chr(code)), 0) for code in range(128)], np.int8)


class Text(Record):
    """Like the next, it is laid over memory of any length, and never made."""

    of: Annotated[Array[i8], 1 << 24]


class Actions(Record):
    of: Annotated[Array[i16], 1 << 21]


class Line(Record):
    """Moves, both as text with a space after each and as actions."""

    game: GameVTable
    text: i64  # an address, as is the next
    actions: i64
    count: i64


@kernel
def _movers(s: Board, kind: int, among: int, target: int) -> int:
    """Those of the mover's pieces of a kind, on some squares, that may go to the target."""
    rest, found = s.pieces[kind] & s.men[s.turn] & among, 0
    while rest:
        found |= bit(ctz(rest)) if targets(s, kind, ctz(rest)) & bit(target) else 0
        rest &= plus(rest, -1)
    return found


@kernel
def _read(s: Board, word: Text, end: int) -> int:
    """The action that so many characters name, or UNREADABLE."""
    kind, among, promotion, takes = max(int(KINDS[word.of[0]]), PAWN), ANYWHERE, 0, False
    if word.of[0] == CASTLE:
        for i in range(end):
            if word.of[i] != (DASH if i & 1 else CASTLE) or end not in (3, 5):
                return UNREADABLE
        kind, among = KING, bit(4 ^ FLIP * s.turn)
        target = ctz(among) + (2 if end == 3 else -2)
    else:
        if end > 3 and word.of[end - 2] == BECOMES:
            promotion, end = int(KINDS[word.of[end - 1]]), end - 2
            if not KNIGHT <= promotion <= QUEEN:
                return UNREADABLE
        first = 1 * (kind != PAWN)
        if end < first + 2:
            return UNREADABLE
        file, rank, end = word.of[end - 2] - FILE_A, word.of[end - 1] - RANK_1, end - 2
        if (file | rank) & ~7:
            return UNREADABLE
        target, takes = 8 * rank + file, end > first and word.of[end - 1] == TAKES
        end -= takes
        if kind == PAWN and not takes:
            among = mul(A_FILE, bit(file))
        if first < end and 0 <= word.of[first] - FILE_A < 8 and (takes or kind != PAWN):
            among, first = mul(A_FILE, bit(word.of[first] - FILE_A)), first + 1
        if first < end and 0 <= word.of[first] - RANK_1 < 8 and kind != PAWN:
            among, first = among & mul(255, bit(8 * (word.of[first] - RANK_1))), first + 1
        if first < end or (kind == PAWN and among == ANYWHERE):
            return UNREADABLE
    movers = _movers(s, kind, among, target)
    origin, promotes = ctz(movers), kind == PAWN and bit(target) & END_RANKS != 0
    if not movers or movers & plus(movers, -1) or promotes != (promotion != 0):
        return UNREADABLE
    if takes and not _captures(s, origin, target):
        return UNREADABLE
    if KNIGHT <= promotion < QUEEN:
        return underpromotion(origin, target) + promotion - KNIGHT
    return int(IDS[origin ^ FLIP * s.turn, target ^ FLIP * s.turn])


@kernel
def _captures(s: Board, origin: int, target: int) -> bool:
    return s.kinds[target] != 0 or (s.kinds[origin] == PAWN and (origin ^ target) & 7 != 0)


@kernel
def _write(s: Board, action: int, out: Text) -> int:
    """Without its mark of check. Returns its length."""
    origin, target, under = decode(s.turn, action)
    kind, length, takes = s.kinds[origin], 0, _captures(s, origin, target)
    if origin == king_of(s, s.turn) and abs(target - origin) == 2:
        for i in range(5):
            out.of[i] = DASH if i & 1 else CASTLE
        return 3 if target > origin else 5
    says_file, says_rank = takes, False
    if kind != PAWN:
        out.of[0], length = SYMBOLS[kind], 1
        rivals = _movers(s, kind, ~bit(origin), target)
        says_rank = rivals & mul(A_FILE, bit(origin & 7)) != 0
        says_file = rivals & mul(255, bit(origin & 56)) != 0 or (rivals != 0 and not says_rank)
    out.of[length] = FILE_A + (origin & 7)
    length += says_file
    out.of[length] = RANK_1 + (origin >> 3)
    length += says_rank
    out.of[length] = TAKES
    length += takes
    out.of[length], out.of[length + 1] = FILE_A + (target & 7), RANK_1 + (target >> 3)
    if kind != PAWN or not bit(target) & END_RANKS:
        return length + 2
    out.of[length + 2], out.of[length + 3] = BECOMES, SYMBOLS[under if under else QUEEN]
    return length + 4


@kernel
def _read_line(line: Line, s: Board, history: RepetitionHistory) -> int:
    """Play the moves. Returns how many, short of any that is unreadable or comes after the end."""
    word = line.text
    for count in range(line.count):
        length = 0
        while at(Text, word).of[length] != SPACE:
            length += 1
        action = UNREADABLE if s.mover == OVER else _read(s, at(Text, word), length)
        if action == UNREADABLE:
            return count
        at(Actions, line.actions).of[count], word = action, word + length + 1
        advance(line.game, address(s), history, action)
    return line.count


@kernel
def _write_line(line: Line, s: Board) -> int:
    """Returns the length of the text, which stops short of any illegal action."""
    length = 0
    for count in range(line.count):
        action, out = at(Actions, line.actions).of[count], at(Text, line.text + length)
        if s.mover == OVER or not 0 <= action < NUM_ACTIONS:
            break
        origin, target, under = decode(s.turn, action)
        kind = s.kinds[origin]
        if not kind or not _movers(s, kind, bit(origin), target) or (under and kind != PAWN):
            break
        end = _write(s, action, out)
        call(line.game.apply, address(s), action)
        out.of[end] = MATE if s.mover == OVER and s.ending == CHECKMATE else CHECK
        end += s.evasions != ANYWHERE
        out.of[end], length = SPACE, length + end + 1
    return length


def read_line(start: State, moves: Sequence[str]) -> tuple[bytes, State]:
    """The packed actions of as many as it can read, and the state after them, with no past."""
    text = np.frombuffer(" ".join([*moves, ""]).encode("ascii", "replace"), np.int8)
    actions, record = np.empty(len(moves), "<i2"), copy_of(record_of(start))
    line, history = _line(vtable_of(start.game), text, actions), repetition_history(start)
    count = invoke(entry_of(_read_line), address(line), address(record), address(history))
    keys = to_bytes(history)[: 8 + 8 * history.count]
    return actions[:count].tobytes(), make_state(start.game, record, keys)


def write_line(game: GameVTable, s: Board, packed: bytes) -> list[str]:
    actions = np.frombuffer(packed, "<i2", len(packed) // 2)
    text, record = np.empty(LONGEST * (len(actions) + 1), np.int8), copy_of(s)
    line = _line(game, text, actions)
    length = invoke(entry_of(_write_line), address(line), address(record))
    return text[:length].tobytes().decode().split()


def _line(game: GameVTable, text: NDArray[Any], actions: NDArray[Any]) -> Line:
    return Line(game=game, text=text.ctypes.data, actions=actions.ctypes.data, count=len(actions))
