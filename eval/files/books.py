"""Opening books: the positions of a game file, the first turns of its games, or a tree's lines."""

import hashlib
import importlib
import io
import logging
import os
from array import array
from collections.abc import Callable, Iterator
from pathlib import Path

from ...rules import OVER, CoffretError, Game, State, load
from ...rules.interface import last_action, line_to, record_of
from ...rules.registry import GAMES, entry_of_game
from ..records import Opening, pack
from .format import LoadedGame, Reader, ReadOptions
from .reading import load_game, load_games
from .replay import IrregularRecord
from .suffixes import format_for
from .text import numbered_lines, text_of

MAX_BOOK_MB = 250  # some millions of positions
WHOLE_BOOK = 1000  # games; of a larger book, only those that are played are read
MAX_FAULTS = 100  # among the first games drawn from a large book, before any that can be read
LARGE = "text:"  # begins the digest of a large book

Tickets = Callable[[int], int]  # a large random number for each count, fixed by a seed

log = logging.getLogger("coffret.books")


def read_book(
    path: str | os.PathLike[str], game: Game | str, *, turns: int | None = None
) -> list[State]:
    """Openings: each position of a file, or each of its games after at most so many turns."""
    return list(_states(Path(path), game, turns))


class SmallBook:
    """All its openings are read at once. A resumed run knows them by their `digest`."""

    def __init__(self, path: Path, game: Game, turns: int) -> None:
        found = (_opening(state, path, game) for state in _states(path, game, turns))
        self._openings = list(dict.fromkeys(filter(None, found)))
        if not self._openings:
            raise _all_over(path)
        self.digest, self.size = _digest(repr(self._openings)), len(self._openings)

    def shuffled(self, ticket: Tickets) -> Iterator[Opening]:
        """Each different opening once."""
        order = sorted(range(len(self._openings)), key=ticket)
        return (self._openings[i] for i in order)


class LargeBook:
    """Its text is cut where games begin, and a piece is read only when it is drawn."""

    def __init__(
        self, path: Path, game: Game, turns: int, read: Reader, text: str, cuts: "array[int]"
    ) -> None:
        self._path, self._game, self._turns, self._read = path, game, turns, read
        self._text, self._cuts = text, cuts
        self.digest, self.size = f"{LARGE}{_digest(text)}:{turns}", len(cuts) - 1

    def shuffled(self, ticket: Tickets) -> Iterator[Opening]:
        """By Fisher and Yates's shuffle, keeping only the places that it has disturbed."""
        count, moved = self.size, dict[int, int]()
        seen, faults = set[Opening | None]([None]), list[CoffretError]()
        for drawn in range(count):
            place = drawn + ticket(drawn) % (count - drawn)
            piece, moved[place] = moved.get(place, place), moved.get(drawn, drawn)
            try:
                openings = self._openings(piece)
            except CoffretError as error:
                faults.append(error)
                if len(seen) == 1 and len(faults) == MAX_FAULTS:
                    break
                continue
            for opening in openings:
                if opening and opening not in seen:
                    while faults:  # stopping would lose a run, since a mended book is another book
                        log.warning(f"An opening is passed over: {faults.pop(0)}")
                    seen.add(opening)
                    yield opening
        if len(seen) == 1:
            raise faults[0] if faults else _all_over(self._path)

    def _openings(self, piece: int) -> list[Opening | None]:
        try:
            return self._read_piece(piece, 1)
        except CoffretError:  # again, now that it is worth finding the number of its line
            return self._read_piece(piece, 1 + self._text.count("\n", 0, self._cuts[piece]))

    def _read_piece(self, piece: int, line: int) -> list[Opening | None]:
        path, game = self._path, self._game
        text = io.StringIO(self._text[self._cuts[piece] : self._cuts[piece + 1]])
        games = self._read(numbered_lines(path, text, line), ReadOptions(game, "en"))
        states = (_state(load_game(each, game, path, piece + 1), self._turns) for each in games)
        return [_opening(state, path, game) for state in states]


def open_book(
    path: Path, game: Game, turns: int, known_as: str | None = None
) -> SmallBook | LargeBook:
    """A run that was begun on a whole book, which its digest tells, goes on so."""
    form = format_for(path.suffix, game.spec)
    may_cut = known_as is None or known_as.startswith(LARGE)
    if may_cut and form and form.read and form.beginnings and os.path.isfile(path):  # noqa: PTH113
        _require_small_enough(path)
        text = text_of(path)
        ends = (found.start() + 1 for found in form.beginnings(text).finditer(text))
        cuts = array("q", ends)
        # A file may begin amid what would be one beginning, had a line come before it.
        cuts = array("q", [0]) + cuts[1:] + array("q", [len(text)])
        if len(cuts) > WHOLE_BOOK:
            return LargeBook(path, game, turns, form.read, text, cuts)
    return SmallBook(path, game, turns)


def is_text_of(path: Path, digest: str) -> bool:
    """Whether a file is the large book that has this digest."""
    return digest.startswith(f"{LARGE}{_digest(text_of(path))}:")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


def _all_over(path: Path) -> CoffretError:
    return CoffretError(f"every game in {path} is already over: choose a book of openings")


def _require_small_enough(path: Path) -> None:
    if path.stat().st_size > MAX_BOOK_MB * 1_000_000:
        raise CoffretError(f"{path} is larger than a book may be ({MAX_BOOK_MB} MB): use a part")


def _states(path: Path, game: Game | str, turns: int | None) -> Iterator[State]:
    """One at a time, since each state holds on to all those before it."""
    entry = entry_of_game(load(game))
    if entry and entry.book_format:
        own = importlib.import_module(f"{GAMES}.{entry.book_format}")
        if path.suffix.casefold() == own.SUFFIX:
            lines: Iterator[State] = own.openings(path, load(game), turns)
            return lines
    games = load_games(path, game)
    _require_small_enough(path)
    return (_state(each, turns) for each in games)


def _state(loaded: LoadedGame, turns: int | None) -> State:
    record, game, line = loaded
    line = line or record.states(game)
    last_turn = record_of(line[0]).turns + (len(line) if turns is None else turns)
    state = next((each for each in line if record_of(each).turns >= last_turn), line[-1])
    return game.start(state.position) if isinstance(record, IrregularRecord) else state


def _opening(state: State, path: Path, game: Game) -> Opening | None:
    """None if the game is over."""
    if state.game != game:
        raise CoffretError(f"{path} is a book for {state.game.spec}, not {game.spec}")
    first, *later = line_to(state)
    return None if state.mover == OVER else (first.position, pack([*map(last_action, later)]))
