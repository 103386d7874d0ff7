"""All the tables: opening new ones, and finding saved ones."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from ...rules import CoffretError, Game
from ...rules.core.specs import parse_spec
from ..errors import Full
from ..saves import Saves
from ..sitting import HUMAN, Sitting
from .asking import Json
from .box import OWN, Box, player
from .limits import MAX_LOADED, MAX_UNFINISHED
from .minds import Minds
from .table import Table

FINISHED_LISTED = 12


class Room:
    def __init__(self, box: Box, saves: Saves) -> None:
        self.box, self.saves = box, saves
        self.minds = Minds(box.guests.values())
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._lock = threading.Lock()

    def open(self, game: Game, specs: Sequence[str], position: str | None = None) -> str:
        """Lay a new table, and give its name."""
        if len(specs) != game.players:
            raise CoffretError(f"{game.title} needs {game.players} players, not {len(specs)}")
        if sum(not listed.saved.places for listed in self.saves.listing()) >= MAX_UNFINISHED:
            raise Full(f"{MAX_UNFINISHED} games are unfinished: finish or discard one first")
        self.minds.load(game)
        save = self.saves.new(Sitting(game, specs, position=position))
        try:
            with self.minds.queued():
                for seat, spec in enumerate(specs):
                    if spec != HUMAN:
                        self.minds.seat((save.name, seat), spec, game)
            save.keep()
        except CoffretError:
            self.minds.dismiss(save.name)
            raise
        self._remember(Table(save, self.minds), None)
        return save.name

    def rematch(self, name: str) -> str:
        """The same players, each moved one seat on, with new dice."""
        sitting = self.table(name).sitting
        return self.open(sitting.game, [sitting.specs[-1], *sitting.specs[:-1]], sitting.position)

    def table(self, name: str) -> Table:
        """As its file has it, even if another program has just played there."""
        if (known := self._tables.get(name)) and not known.stale:
            return self._remember(known, known)
        self.minds.load(self.saves.game_of(name, self.box.games))
        save = self.saves.open(name, self.box.games, self.box.guests.values())
        return self._remember(Table(save, self.minds), known)

    def discard(self, name: str) -> None:
        self.saves.discard(name)
        self.minds.dismiss(name)

    def listing(self) -> Json:
        games = [
            {
                "name": name,
                "time": time,
                "game": OWN if head.startswith("py:") else head,
                "seats": [player(spec) for spec in saved.seats],
                "places": saved.places,
            }
            for name, time, saved in self.saves.listing()
            for head in [parse_spec(saved.game, "game").head]
        ]
        return {
            "unfinished": [game for game in games if not game["places"]],
            "finished": [game for game in games if game["places"]][:FINISHED_LISTED],
            "damaged": [
                {"path": str(path), "why": why} for path, why in self.saves.notices if path.exists()
            ],
        }

    def _remember(self, table: Table, known: Table | None) -> Table:
        """Of two requests that read one file at once, both get the first one's table."""
        name = table.save.name
        with self._lock:
            if self._tables.get(name, known) is known:
                self._tables[name] = table
            self._tables.move_to_end(name)
            if len(self._tables) > MAX_LOADED:
                self._tables.popitem(last=False)
            return self._tables[name]
