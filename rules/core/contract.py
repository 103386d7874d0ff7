"""What a game must supply. Its kernels play; the methods here read, write and draw."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic

from .error_messages import listing, quoted
from .errors import IllegalMove
from .kernels import Kernels, S
from .machine import Machine
from .messages import Message, Translator, joined, seat_message
from .options import Option
from .plain_scene import plain_scene
from .records import CHANCE, NOBODY, OVER
from .scene import Look, Scene
from .sketch import Sketch
from .structure import Structure

UNBOUNDED = 1e9  # stands in for a bound that a game does not declare
_ = Translator(__file__)


def squeezed(text: str) -> str:
    """Text without its spaces, commas and capitals, which people type freely."""
    return "".join(text.replace(",", " ").split()).casefold()


class Rules(ABC, Generic[S]):
    """One game with its options settled. Methods never change the record that they are given.

    Attributes that depend on the options may be set in `__init__`, which may also refuse a
    combination with `CoffretError`.
    """

    kernels: Kernels[S]
    num_actions: int
    """Seats' actions run from 0 to this, exclusive. Chance numbers its outcomes apart."""
    endings: Mapping[int, str]
    """The reason for each code given to `finish` or by `draw_rule`, such as "checkmate"."""
    typing_help: str = _("Type a move as `moves` lists it.")
    """A few lines, with examples, on how to type moves."""

    version: int = 0
    """Raised whenever actions or observations change."""
    seats: range = range(2, 3)
    default_seats: int = 2
    options: Sequence[Option] = ()
    max_turns: int = 10_000
    """The game is truncated after so many turns, and the standings rank the seats."""
    repetitions: int = 0
    """The occurrence of a position that draws, or 0. `apply` must then keep `quiet`."""
    passes: Collection[int] = ()
    """Actions that a person is not asked for when there is no other."""
    idle: int | None = None
    """The action that a person's empty line stands for, such as waiting for the next number."""
    unannounced: Collection[int] = ()
    """Actions too dull to tell the table of."""
    spectators: bool = False
    """In a game with secrets: whether `conceal`, the words and the scene accept NOBODY as the
    seat, and then give only what is public."""
    plays_for_points: bool = False
    """Whether returns are standings / `scale`, not places. Always so for one seat."""
    scale: float = 1.0
    """The size of a decisive lead in the standings; for one seat, a top score."""

    levels: Mapping[str, str] = {}
    """The agent's spec behind each level, weakest first. By default, searches of growing size.

    `casual`, the default level, is best kept to a heuristic: on a first run it compiles soonest.
    """

    settings: Mapping[str, Any]
    """Every option's value, by name."""
    players: int

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.settings = MappingProxyType(dict(settings))
        self.players = settings["players"]

    @classmethod
    def _all_options(cls) -> tuple[Option, ...]:
        seats = Option(_("players"), cls.default_seats, _("Number of seats."), cls.seats)
        return (seats, *cls.options)

    @cached_property
    def machine(self) -> Machine[S]:
        """The compiled kernels. Only `actions(s)` and `after(s, action)` are for games to use."""
        built_in = type(self).__module__.startswith("coffret.games.")
        return Machine(
            self.kernels,
            guard_below=None if built_in else self.num_actions,
            repetitions=self.repetitions,
            max_turns=self.max_turns,
            plays_for_points=self.plays_for_points or self.players == 1,
            scale=self.scale,
        )

    def blank(self) -> S:
        """A zeroed record with the common fields set, for `start` and `read_position` to fill."""
        return self.kernels._record(players=self.players, winner=NOBODY)

    @abstractmethod
    def start(self) -> S:
        """The record before the first action, holding any options that the kernels need."""

    @abstractmethod
    def write_position(self, s: S) -> str:
        """One line that `read_position` reads back, in every phase and at the end."""

    @abstractmethod
    def read_position(self, text: str) -> S:
        """Raise `BadPosition` unless the kernels can safely play from it. Finish it if over."""

    @abstractmethod
    def notation(self, s: S, action: int) -> str:
        """An action or chance outcome as text. It must work on the mover's concealed record."""

    @abstractmethod
    def sketch(self, s: S, seat: int) -> Sketch:
        """The table as a seat sees it, from that seat's concealed record."""

    def scene(self, s: S, look: Look) -> Scene:
        """The table in pictures, from a seat's concealed record; by default, the sketch."""
        labels = {action: self.shown(self.notation(s, action)) for action in look.actions}
        return plain_scene(self.sketch(s, look.seat), labels, look.language)

    def ai(self) -> object:
        """A `coffret.agents.kit.GameAI`, or None. Import it here, so that the rules load alone."""
        return None

    def structure(self) -> Structure | None:
        """The game's cells, and how its observations and actions lie on them; or None."""
        return None

    def seat_name(self, seat: int) -> str:
        return seat_message(seat, _("Player {n}", n=seat + 1))

    def score_bounds(self, s: S) -> tuple[float, float] | None:
        """The worst and the best score that any seat can end with, in a game started from `s`.

        Where low scores win, the worst is the higher. None if they are not known.
        """
        return None if self.kernels.scores else (0, 1)

    def return_bounds(self, s: S) -> tuple[float, float]:
        """The lowest and the highest return of any seat, in a game started from `s`.

        Where returns are points, the default takes it that a point of score is one of standing.
        """
        if self.players > 1 and not self.plays_for_points:
            return -1.0, 1.0
        bounds = self.score_bounds(s)
        if bounds is None or (self.kernels.standings and not self.kernels.scores):
            return -UNBOUNDED, UNBOUNDED
        worst, best = bounds
        if self.players > 1:
            return -abs(best - worst) / self.scale, abs(best - worst) / self.scale
        (score,), (standing,) = self.machine.scores(s), self.machine.standings(s)
        worth = 1 if best >= worst else -1  # of a point, in the standings
        lowest, highest = ((standing + worth * (bound - score)) / self.scale for bound in bounds)
        return lowest, highest

    def can_win(self, s: S, seat: int) -> bool:
        """Whether any play could still make this seat win. If not, its rival's flag only draws."""
        return True

    def renumbered(self, s: S, version: int, action: int) -> int:
        """Today's id for an action or chance outcome stored under an earlier `version`.

        A game that renumbers its actions must override this.
        """
        return action

    def restated(self, position: str) -> str:
        """A stored game's start, worded so that the game replays as it was played.

        Empty stands for the usual start. A game whose rules change must override this.
        """
        return position

    def together(self, s: S) -> tuple[int, ...]:
        """The seats that still answer this round at the same time, in the order they are asked.

        The mover is first, and no seat's legal actions depend on the earlier answers. It is empty
        where play goes in turn.
        """
        return ()

    def prompt(self, s: S) -> str:
        """What the mover must do now, from its concealed record."""
        return _("Your move")

    def notations(self, s: S, packed: bytes) -> list[str] | None:
        """For large files, a quicker way than `notation` to write a line of 16-bit actions, if the
        game has one. It stops short of any illegal action."""
        return None

    def told(self, s: S, action: int, seat: int) -> str:
        """The action as it enters one seat's history, secrets masked; "" leaves it out."""
        return self.notation(s, action)

    def remark(self, s: S, action: int, seat: int) -> str:
        """What one seat would notice of an action beyond a player's own words, or nothing.

        For example "White rolls 3-1", or the score of the deal that it ends.
        """
        return _("Chance: {event}", event=self.told(s, action, seat)) if s.mover == CHANCE else ""

    def recap(self, s: S, action: int, seat: int) -> str:
        """If the action ends a deal, a spin or a game of a match: who won, why and how much.

        The table then waits on `last_table` with these words, until people go on.
        """
        return ""

    def last_table(self, s: S, action: int) -> S:
        """The record to draw beside a `recap`, for a game whose `apply` clears the table."""
        return self.machine.after(s, action)

    def summary(self, s: S) -> str:
        """Why a finished game ended, in words that the losers can read too, or "" if the reason
        in `endings` will do. It follows "You lost", so it names whom it speaks of."""
        return ""

    def caption(self, steps: Sequence[tuple[S, int]], seat: int) -> str:
        """One player's (record, action) steps as a seat reads them in a move list or a hint.

        It uses the table's words and symbols, and need not be typable. Mask secrets as `told` does.
        """
        texts = [text for s, action in steps if (text := self.told(s, action, seat))]
        return self.shown(self.join(texts)) if texts else ""

    def explain(self, s: S, clicks: Sequence[str], picks: Sequence[str]) -> str:
        """Why no move of the mover's scene goes on with the last of these clicks, or "".

        `s` is its concealed record. The names are the scene's, and a drag is two clicks.
        """
        return ""

    def hint_note(self, s: S) -> str:
        """What to say with a hint, such as that a puzzle can no longer be solved. It may search."""
        return ""

    def concession(self, s: S) -> int | None:
        """The action by which the mover gives up one game of a match, where it may.

        `legal` never lists it, so agents do not weigh it, but `State.play` takes it.
        """
        return None

    def join(self, texts: Sequence[str]) -> str:
        """One seat's consecutive actions, as people write a turn. `read` must accept it."""
        return joined(" ", map(self.shown, texts))

    def in_language(self, text: str, language: str) -> str:
        """Notation that is plain text, as it is typed in a language, where that differs."""
        return text

    def shown(self, notation: str) -> str:
        """Notation as a message. One that is a message already has its own translation."""
        if isinstance(notation, Message):
            return notation
        return Message(notation, lambda language: self.in_language(notation, language))

    def read(self, s: S, text: str, language: str) -> list[int]:
        """The actions that a seat's text names: one, or as much of a turn as it spells out.

        By default it matches notations, whatever the case and spacing. Raise `IllegalMove`
        with the reason, which must not tell secrets.
        """
        if actions := self.match(s, text):
            return actions
        raise self.refusal(s, text)

    def read_chance(self, s: S, text: str) -> int:
        if actions := self.match(s, text):
            return actions[0]
        raise self.refusal(s, text, _("is not a possible outcome"))

    def match(self, s: S, text: str) -> list[int]:
        """The legal actions whose notations, end to end, spell the text; or none."""
        rest = squeezed(text)
        for action in self.machine.actions(s):
            word = squeezed(self.notation(s, action))
            if word == rest:
                return [action]
        for action in self.machine.actions(s) if s.mover not in (CHANCE, OVER) else ():
            word = squeezed(self.notation(s, action))
            if word and rest.startswith(word):
                after = self.machine.after(s, action)
                going_on = after.mover == s.mover and after.mid_turn
                if going_on and (more := self.match(after, rest[len(word) :])):
                    return [action, *more]
        return []

    def refusal(self, s: S, text: str, why: str = "") -> IllegalMove:
        """An error that gives a reason, then what would have worked."""
        choices = listing(
            self.shown(self.notation(s, action)) for action in self.machine.actions(s)
        )
        why = why or _("is not a legal move here")
        return IllegalMove(
            _("{move} {why}; choose from {choices}", move=quoted(text), why=why, choices=choices)
        )
