"""Knows the files that a contest was made from, so that no report takes the place of one."""

import json
import os
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ...rules import CoffretError, load
from ...rules.core.specs import parse_spec
from ...rules.interface import record_of
from ..files.format import Writer
from ..files.text import MAX_LINE
from ..plan import BOOK_TURNS, MAX_BOOK_TURNS, Plan
from ..records import GameRecord, is_users_own
from ..store.stored_records import StoredRecords
from .books import LARGE, SmallBook, is_text_of
from .overwriting import is_earlier_export
from .reading import read_games
from .suffixes import READABLE

SIDE_FILES = ("-wal", "-shm", "-journal", "-lock")
SAMPLE = 200  # games that are looked at for the openings' length
FileId = tuple[int, int]


def refuse_inputs(path: Path, records: Iterable[GameRecord], writer: Writer | None = None) -> None:
    """Raise if these are a contest's games, and the file is one that they came from."""
    if not (isinstance(records, StoredRecords) and (found := file_id(path)) and path.is_file()):
        return
    if role := named_inputs(records.store.absolute_path, records.plan).get(found):
        raise CoffretError(f"{path} is {role}: choose another name")
    if records.plan.book is None or (writer and is_earlier_export(path, writer, records, False)):
        return  # an export may have the very openings of the book
    refuse_book(path, records.plan, records)


def file_id(path: str | Path) -> FileId | None:
    """What all of a file's names and links share; None if there is no such file."""
    with suppress(OSError, ValueError):
        found = Path(path).stat()
        return found.st_dev, found.st_ino
    return None


def named_inputs(file: Path | None, plan: Plan) -> dict[FileId, str]:
    """Each one's role. A spec's paths are tried from here, and from each folder of the results."""
    place = file and file.resolve()
    roles = {
        folder / name: f"a file of {spec}"
        for spec in filter(None, (plan.game, plan.judge, *plan.agents))
        for name in _names_in(spec)
        for folder in (Path(), *(place.parents if place else ()))
    }
    if place:
        roles |= {Path(f"{place}{end}"): "the results file" for end in ("", *SIDE_FILES)}
    return {found: role for path, role in roles.items() if (found := file_id(path))}


def _names_in(spec: str) -> Iterator[str]:
    """Whatever in it might be a path."""
    with suppress(ValueError):  # a stored spec may be any text
        head, settings = parse_spec(spec, "agent")
        settings.pop("name", None)
        names = [head.removeprefix("py:").rpartition(":")[0], *settings.values()]
        yield from map(os.path.expanduser, filter(None, names))
        for word in shlex.split(settings.get("args", "").replace("\\", "\\\\")):
            yield word.rpartition("=")[2]


def refuse_book(path: Path, plan: Plan, records: Iterable[GameRecord]) -> None:
    """Results keep a digest of their openings, which knows the book wherever it has been moved."""
    if plan.book is None or path.suffix.casefold() not in READABLE:
        return
    if is_users_own(plan.game):  # a results file never makes us import code, so it cannot be read
        if path.suffix.casefold() == ".jsonl" and not _begins_with_first(path, records):
            raise CoffretError(
                f"{path} may be the opening book of these games: choose another name"
            )
    elif _is_book(path, plan, records):
        raise CoffretError(f"{path} is the opening book of these games: choose another name")


def _begins_with_first(path: Path, records: Iterable[GameRecord]) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        line = file.readline(MAX_LINE)
    return not line or any(json.dumps(each.moves) in line for each in islice(records, 1))


def _is_book(path: Path, plan: Plan, records: Iterable[GameRecord]) -> bool:
    game, guesses = load(plan.game), _possible_book_turns(path, plan, records)
    try:
        if plan.book and plan.book.startswith(LARGE):
            return is_text_of(path, plan.book)
        return any(SmallBook(path, game, turns).digest == plan.book for turns in guesses)
    except CoffretError:  # the book could be read, so this is another file
        return False


def _possible_book_turns(path: Path, plan: Plan, records: Iterable[GameRecord]) -> Iterator[int]:
    """What `book_turns` may have been, since it is not stored."""
    yield BOOK_TURNS
    played, first = list(islice(records, SAMPLE)), next(read_games(path, plan.game))
    if played and first.moves == played[0].moves:  # an export, which begins as the book does
        return
    lines = (record.states()[: record.opening + 1] for record in played)
    longest = max(
        (record_of(line[-1]).turns - record_of(line[0]).turns for line in lines), default=0
    )
    yield from {max(longest - plan.opening_turns, 1), MAX_BOOK_TURNS} - {BOOK_TURNS}
