"""A tournament's results in SQLite. `docs/tournaments.md` gives the format."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..rules import CoffretError
from .records import GameRecord
from .schedule import Job

APPLICATION_ID = int.from_bytes(b"Coff", "big")
FORMAT = 1  # raise it also when the same settings would give other deals or seatings
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE games (number INTEGER PRIMARY KEY, deal INTEGER NOT NULL,"
    " seating TEXT NOT NULL, record TEXT NOT NULL)",
)


class Store:
    """Made by `open_store`."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path, self._db, self._logging = path, db, False

    def add(self, job: Job, record: GameRecord) -> None:
        """Commit one game. If another run on this file got there first, its copy stands."""
        row = (job.number, job.deal, json.dumps(job.seating), record.to_json())
        with _explained(self._path):
            if not self._logging:  # a write-ahead log spares each game a wait for the disk
                self._db.execute("PRAGMA journal_mode = WAL")
                self._db.execute("PRAGMA synchronous = NORMAL")
                self._logging = True
            self._db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)", row)

    def games(self) -> dict[Job, GameRecord]:
        with _explained(self._path):
            rows = self._db.execute("SELECT number, deal, seating, record FROM games")
            return {
                Job(number, deal, tuple(json.loads(seating))): GameRecord.from_json(record)
                for number, deal, seating, record in rows
            }

    def _claim(self, settings: Mapping[str, object]) -> None:
        """Set up an empty file, or check that it holds this very tournament."""
        db, path = self._db, self._path
        db.execute("BEGIN IMMEDIATE")
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        if not owner and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            for statement in SCHEMA:
                db.execute(statement)
            rows = [(name, json.dumps(value)) for name, value in settings.items()]
            db.executemany("INSERT INTO settings VALUES (?, ?)", rows)
        elif owner != APPLICATION_ID:
            raise _foreign(path)
        elif (found := db.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
            raise CoffretError(
                f"{path} has format {found} and this Coffret reads {FORMAT}:"
                " use the version that wrote it, or choose another file"
            )
        stored = dict(db.execute("SELECT name, value FROM settings"))
        for name, value in settings.items():
            if json.loads(stored[name]) != value:
                raise CoffretError(
                    f"{path} holds another tournament ({name}: {stored[name]}, not"
                    f" {json.dumps(value)}): repeat its settings, or choose another file"
                )
        db.execute("COMMIT")


@contextmanager
def open_store(path: Path, settings: Mapping[str, object]) -> Iterator[Store]:
    with _explained(path):
        # SQLite would take a file of one byte for an empty database, and overwrite it.
        if path.exists() and (not path.is_file() or path.stat().st_size == 1):
            raise _foreign(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(path.absolute(), isolation_level=None)
    with closing(db):
        store = Store(path, db)
        with _explained(path):
            store._claim(settings)
        try:
            yield store
        finally:
            with suppress(sqlite3.Error):  # at rest it is one plain file, readable from anywhere
                db.execute("PRAGMA journal_mode = DELETE")


def _foreign(path: Path) -> CoffretError:
    return CoffretError(f"{path} is not a Coffret tournament file: choose another name")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except CoffretError:
        raise
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from None
        raise CoffretError(f"cannot use {path} ({error}): choose another file") from error
    except (ValueError, KeyError, TypeError) as error:
        raise CoffretError(f"{path} is damaged ({error!r}): choose another file") from error
