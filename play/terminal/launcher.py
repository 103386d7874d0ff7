"""One run of `coffret play`: finding the game, and keeping it saved while it is played."""

import contextlib
import os
import shlex
import subprocess
from collections.abc import Sequence

from ...rules import CoffretError, Game
from ...rules.core.messages import Translator
from ...rules.core.specs import parse_spec
from ..errors import Conflict
from ..live_game import ADVISER, LiveGame
from ..saves.data import is_plain
from ..saves.folder import SaveEntry, SaveFile, SaveFolder
from ..seats import HUMAN, opponents_around, stored_spec
from ..warming import Warmer
from .console import PlayerConsole
from .dialogue import Dialogue
from .menu import pick_game

_ = Translator(__file__)

SAVES_IN_MENU = 5


class Launcher:
    """`game` and `opponents` are as the command line named them."""

    def __init__(self, console: PlayerConsole, game: Game | None, opponents: Sequence[str]) -> None:
        self._console, self._game = console, game
        self._opponents = [*map(stored_spec, opponents)]
        self._saves = SaveFolder()
        self._resumable: Game | None = None  # the game in play, while it has a save
        self._unsavable = False

    def begin(self, seat: int, seed: int | None, position: str | None) -> None:
        """Without a game, offer a menu, which also holds the saved ones."""
        chosen = self._game or pick_game(self._console, self._unfinished()[:SAVES_IN_MENU])
        if isinstance(chosen, SaveEntry):
            return self._play(self._open(chosen.name))
        specs = opponents_around(chosen, seat, self._opponents)
        self._play(self._saves.new(LiveGame(chosen, specs, seed, position)))

    def resume(self) -> None:
        """The newest unfinished game; of the named game, if there is one."""
        for entry in self._unfinished():
            if self._game is None or parse_spec(entry.data.game, "game").head == self._game.name:
                return self._play(self._open(entry.name))
        if self._game is None:
            raise CoffretError(_("no unfinished game is saved: leave out --resume to start one"))
        raise CoffretError(
            _(
                "no unfinished game of {game} is saved: leave out --resume to start one",
                game=self._game.name,
            )
        )

    def leave(self) -> None:
        self._console.say()
        if self._resumable:
            names = self._arguments(self._resumable)
            self._say(_("Saved. To carry on: coffret play {names} --resume", names=names))
        self._say(_("Goodbye."))

    def _arguments(self, game: Game) -> str:
        """The game, and the user's own agents, which a save alone may not call up."""
        own = [f"--opponent={spec}" for spec in self._opponents if not is_plain(spec)]
        return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([game.name, *own])

    def _say(self, text: str) -> None:
        self._console.say(text, wrap=False)

    def _unfinished(self) -> list[SaveEntry]:
        found = self._saves.listing()
        for path, why in self._saves.damaged:
            self._say(_("A damaged save ({why}) was set aside as {path}", why=why, path=path))
        return [each for each in found if HUMAN in each.data.seats and not each.data.places]

    def _open(self, name: str) -> SaveFile:
        save = self._saves.open(name, [self._game] if self._game else [], self._opponents)
        save.live.unconfirmed, save.live.assisted = False, []
        self._resumable = save.live.game
        return save

    def _play(self, save: SaveFile, notice: str = "") -> None:
        try:
            with contextlib.closing(save.live) as live, contextlib.closing(Warmer()) as warmer:
                warmer.request(live.game, [*live.specs, ADVISER])
                Dialogue(live, self._console, lambda: self._write(save)).run(notice)
        except Conflict:
            notice = _("This game has moved on elsewhere. Here it is as it stands.")
            self._play(self._open(save.name), notice)

    def _write(self, save: SaveFile) -> None:
        """A game in which nobody has done anything is not worth a file."""
        if not (save.revision or save.live.choices or save.live.assisted):
            return
        try:
            save.write()
        except Conflict:
            raise
        except CoffretError as error:
            if not self._unsavable:
                self._say(_("This game is not being saved: {why}", why=error))
            self._resumable, self._unsavable = None, True
        else:
            self._resumable, self._unsavable = save.live.game, False
