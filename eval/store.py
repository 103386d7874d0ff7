"""A contest's results in SQLite. `docs/formats.md` gives the format."""

import json
import os
import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, pairwise, zip_longest
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..rules import CoffretError
from ..rules.core.errors import quoted
from .plan import Plan
from .rows import Row

APPLICATION_ID = int.from_bytes(b"Coff", "big")
FORMAT = 1  # raise it also when the same settings would give other deals or seatings
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE games (number INTEGER PRIMARY KEY, round INTEGER NOT NULL,"
    " deal INTEGER NOT NULL, seating TEXT NOT NULL, ending TEXT NOT NULL, start TEXT,"
    " opening INTEGER NOT NULL, moves BLOB NOT NULL, timing TEXT)",
)
COLUMNS = ", ".join(Row._fields)
PAGE = 500  # rows read at once; between pages no lock is held
MAX_VALUE = 1 << 24  # bytes
DAMAGE = (ValueError, KeyError, TypeError, IndexError, RecursionError, OverflowError)


class Store:
    """The games in a file, or, with no path, in a temporary one that goes when this does."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._place = None if path is None else path.absolute()
        self._db: sqlite3.Connection | None = None  # the writer's
        self._logging = self._to_write = False

    @contextmanager
    def writing(self, plan: Plan, anchor: str | None) -> Iterator[None]:
        """Set up a new file, or check that it holds this very contest and has no other writer."""
        self._to_write = True
        if self._place is None:
            self._db = sqlite3.connect("", isolation_level=None, check_same_thread=False)
            weakref.finalize(self, self._db.close)
            with self.explained():
                self._claim(self._db, plan, anchor)
            yield
            return
        with self.explained():
            if self._place.exists():
                self._check_kind()
            self._place.parent.mkdir(parents=True, exist_ok=True)
        with self._locked(self._place.resolve()), ExitStack() as stack:
            with self.explained():
                db = stack.enter_context(closing(_connect(self._place, "rwc")))
                self._claim(db, plan, anchor)
            self._db = db
            try:
                yield
            finally:
                self._db = None
                with suppress(sqlite3.Error):  # at rest it is one plain file
                    db.execute("PRAGMA busy_timeout = 200")
                    db.execute("PRAGMA journal_mode = DELETE")

    def add(self, rows: Sequence[Row]) -> None:
        """Commit all of these games, or none."""
        assert self._db is not None
        with self.explained():
            if self.path and not self._logging:  # a write-ahead log spares a wait for the disk
                self._db.execute("PRAGMA journal_mode = WAL")
                self._db.execute("PRAGMA synchronous = NORMAL")
                self._logging = True
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._db.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def drop_from(self, number: int) -> None:
        assert self._db is not None
        with self.explained():
            self._db.execute("DELETE FROM games WHERE number >= ?", (number,))

    def settings(self) -> tuple[Plan, str | None]:
        """The plan and the anchor."""
        with self._reading() as db:
            return _settings(db)

    def count(self) -> int:
        with self._reading() as db:
            return int(db.execute("SELECT count(*) FROM games").fetchone()[0])

    def page(self, first: int = 0, skip: int = 0, count: int = PAGE) -> list[Row]:
        query = f"SELECT {COLUMNS} FROM games WHERE number >= ? ORDER BY number LIMIT ? OFFSET ?"
        with self._reading() as db:
            rows = list(map(Row._make, db.execute(query, (first, count, skip))))
            # SQLite trusts a damaged index, and paging through one would never end.
            if any(a >= b for a, b in pairwise([first - 1, *(row.number for row in rows)])):
                raise ValueError("its games are out of order")
            return rows

    def pages(self, first: int = 0, stop: int = 1 << 62) -> Iterator[list[Row]]:
        while page := [row for row in self.page(first) if row.number < stop]:
            yield page
            first = page[-1].number + 1

    def rows(self) -> Iterator[Row]:
        return chain.from_iterable(self.pages())

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn whatever is wrong with the file into one line that names it."""
        name = self.path or "the temporary folder"
        try:
            yield
        except CoffretError:
            raise
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from None
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                way = "free some space, then run the same command to go on"
                raise CoffretError(f"cannot write to {name} ({error}): {way}") from error
            if code == sqlite3.SQLITE_CONSTRAINT:
                raise self._busy() from error
            state = "is damaged" if code == sqlite3.SQLITE_CORRUPT else "cannot be used"
            raise CoffretError(f"{name} {state} ({error}): choose another file") from error
        except OSError as error:
            raise CoffretError(f"cannot use {name}: {error.strerror}") from error
        except DAMAGE as error:
            raise CoffretError(
                f"{name} is damaged ({quoted(str(error))}): choose another file"
            ) from error

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self.explained():
            if self._db is not None:
                yield self._db
                return
            assert self._place is not None
            self._check_kind()
            with closing(_connect(self._place, "ro")) as db:
                self._check_format(db)
                yield db

    @contextmanager
    def _locked(self, path: Path) -> Iterator[None]:
        """SQLite's lock on an empty file beside it: portable, and lifted if we are killed."""
        lock = path.with_name(f"{path.name}-lock")
        with self.explained():
            db = sqlite3.connect(lock, timeout=0, isolation_level=None)
            try:
                db.execute("PRAGMA journal_mode = OFF")
                db.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                db.close()
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise self._busy() from None
                raise
        try:
            yield
        finally:
            db.close()
            with suppress(OSError):
                lock.unlink()

    def _claim(self, db: sqlite3.Connection, plan: Plan, anchor: str | None) -> None:
        wanted = json.loads(json.dumps(vars(plan)))
        with db:
            db.execute("BEGIN IMMEDIATE")
            owner = db.execute("PRAGMA application_id").fetchone()[0]
            if not owner and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in SCHEMA:
                    db.execute(statement)
                rows = [(name, json.dumps(value)) for name, value in wanted.items()]
                db.executemany("INSERT INTO settings VALUES (?, ?)", rows)
            self._check_format(db)
            stored_plan, stored_anchor = _settings(db)
            stored = json.loads(json.dumps(vars(stored_plan)))
            for name, value in wanted.items():
                if stored[name] != value:
                    raise CoffretError(
                        f"{self.path} holds another tournament ({name}:"
                        f" {_difference(stored[name], value)}): repeat its settings, or choose"
                        " another file"
                    )
            if anchor != stored_anchor:
                db.execute("REPLACE INTO settings VALUES ('anchor', ?)", (json.dumps(anchor),))

    def _check_kind(self) -> None:
        assert self._place is not None
        # SQLite would take a file of one byte for an empty database, and overwrite it.
        if self._place.stat().st_size == 1 or not self._place.is_file():
            raise self._foreign()

    def _check_format(self, db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise self._foreign()
        if (found := db.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
            raise CoffretError(
                f"{self.path} has format {found} and this Coffret reads {FORMAT}:"
                " use the version that wrote it, or choose another file"
            )
        # A view or a trigger under our names could run for ever.
        ours = "SELECT sql FROM sqlite_master WHERE tbl_name IN ('settings', 'games')"
        if {sql for (sql,) in db.execute(f"{ours} AND type != 'index'")} != set(SCHEMA[2:]):
            raise ValueError("its tables were changed")

    def _foreign(self) -> CoffretError:
        way = "choose another name" if self._to_write else "give one that --out left"
        return CoffretError(f"{self.path} is not a Coffret results file: {way}")

    def _busy(self) -> CoffretError:
        return CoffretError(
            f"another run is writing to {self.path}: wait for it to end, or choose another file"
        )


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # Path.as_uri would make a Windows share's server the URI's host, which SQLite refuses.
    name = quote(os.fsencode(path), safe="")
    db = sqlite3.connect(f"file:{name}?mode={mode}", uri=True, isolation_level=None)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE)
    return db


def _difference(stored: Any, wanted: Any) -> str:
    """Of two lists of agents, only the first that differs."""
    if isinstance(stored, list) and isinstance(wanted, list) and isinstance(stored[0], str):
        stored, wanted = next(two for two in zip_longest(stored, wanted) if two[0] != two[1])
    return ", not ".join("none" if each is None else json.dumps(each) for each in (stored, wanted))


def _settings(db: sqlite3.Connection) -> tuple[Plan, str | None]:
    rows = db.execute("SELECT name, value FROM settings LIMIT 100")
    stored = {name: json.loads(value) for name, value in rows}
    try:
        return Plan.read(stored), stored.get("anchor")
    except CoffretError as error:
        raise ValueError(str(error)) from None
