"""What is kept of a game: refereed here, played at the table, or read from a file."""

import struct
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from ..rules import CoffretError, Game, IllegalMove, State, load
from ..rules.core.error_messages import quoted
from ..rules.core.messages import Translator
from ..rules.interface import play_unchecked, record_of, rules_of

_ = Translator(__file__)

# Endings that the rules do not know. Any other reason is the game's own, such as "checkmate".
FORFEIT, TIME, RESIGNATION, ADJUDICATION = "forfeit", "time", "resignation", "adjudication"
UNFINISHED = "unfinished"
PER_SEAT = ("agents", "places", "scores", "returns", "seconds")  # of a GameRecord's fields
# A score, a return or a time in a file. The bounds keep its square finite.
Figure: TypeAlias = Annotated[float, Meta(ge=-1e100, le=1e100)]

Opening: TypeAlias = tuple[str, bytes]  # a start position, and packed actions from there


def pack(actions: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(actions)}h", *actions)


def unpack(packed: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(packed) // 2}h", packed)


def spell(start: State, version: int, packed: bytes) -> tuple[str, ...]:
    """The notation of actions that were numbered under some version of the game."""
    state, game, moves = start, start.game, []
    if version > game.version:
        raise CoffretError(
            _("these moves are of a later version of {game}: upgrade Coffret", game=game.name)
        )
    if version == game.version and (whole := spelled_at_once(start, packed)) is not None:
        return whole
    for action in unpack(packed):
        if version < game.version:
            action = rules_of(game).renumbered(record_of(state), version, action)
        try:
            moves.append(state.notation(action))
        except IllegalMove as error:
            raise CoffretError(
                _("this record is damaged at move {number}", number=len(moves) + 1)
            ) from error
        state = play_unchecked(state, action)
    return tuple(moves)


def spelled_at_once(start: State, packed: bytes) -> tuple[str, ...] | None:
    """None unless the game has a quick way, and every action is legal but for the draw rules."""
    moves = rules_of(start.game).notations(record_of(start), packed)
    return tuple(moves) if moves is not None and len(moves) == len(packed) // 2 else None


class _Notation:
    """A tuple of texts. Given packed actions, it spells them when first read: that is slow."""

    def __set__(self, record: "GameRecord", moves: Sequence[str] | bytes) -> None:
        vars(record)["moves"] = moves if isinstance(moves, bytes) else tuple(moves)

    def __get__(self, record: "GameRecord | None", owner: object = None) -> tuple[str, ...]:
        if record is None:
            return ()
        held: dict[str, Any] = vars(record)
        if isinstance(held["moves"], bytes):
            held["moves"] = spell(start_of(record), record.version, held["moves"])
        moves: tuple[str, ...] = held["moves"]
        return moves


@dataclass(frozen=True)
class Forfeit:
    seat: int
    reason: str


@dataclass(frozen=True)
class Search:
    """What a player reported of one of its moves."""

    move: int
    """Its index in the record's `moves`."""
    seconds: Figure
    value: Figure | None = None
    """To the player, in pawns or men."""
    depth: int | None = None
    mate: int | None = None
    """The actions to a forced end; negative if the player loses."""


@dataclass(frozen=True)
class Annotation:
    """What a review says of one move."""

    move: int
    """The index in the record's `moves` of its first action."""
    chances: tuple[Figure, ...] = ()
    """Each seat's, after it."""
    value: Figure | None = None
    """To the first seat after it, in pawns or men."""
    mate: int | None = None
    """The moves to a forced end; negative if the first seat loses."""
    verdict: Literal["inaccuracy", "mistake", "blunder"] | None = None
    loss: Figure | None = None
    comment: str = ""
    better: tuple[str, ...] = ()
    """The notation of each action of a better move, and of what might follow."""


@dataclass(frozen=True)
class GameRecord:
    """One game, complete enough to replay. Each tuple but `moves` and `forfeits` is per seat."""

    game: str
    """The game's spec, and then its version."""
    version: int
    start: str
    """The start position's text."""
    agents: tuple[str, ...]
    """Who played, by the names to show."""
    moves: _Notation = _Notation()
    """The notation of each action, chance included."""
    opening: int = 0
    """How many of the first moves were imposed."""
    reason: str = UNFINISHED
    truncated: bool = False
    places: tuple[int, ...] = ()
    """From 1, ties sharing. Like `scores` and `returns`, empty if the result is unknown."""
    scores: tuple[float, ...] = ()
    returns: tuple[float, ...] = ()
    forfeits: tuple[Forfeit, ...] = ()
    seconds: tuple[float, ...] = field(default=(), compare=False)
    """Time spent choosing; empty if the game was not timed."""
    tags: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Free text, under the names that game files use: Event, Round, TimeControl and so on."""
    searches: tuple[Search, ...] = field(default=(), compare=False)
    """One for each move that was chosen in a contest, where the game's files have room for it."""
    annotations: tuple[Annotation, ...] = field(default=(), compare=False)
    """A review, if the record carries one."""

    def states(self, game: Game | None = None) -> list[State]:
        """The start, then the state after each move.

        A user's own game must be given, since a record never makes Coffret import code.
        """
        states, held = [start_of(self, game)], vars(self)["moves"]
        # Spelling actions only to read them back would take most of the time.
        is_packed = isinstance(held, bytes) and self.version == states[0].game.version
        moves: Sequence[int | str] = unpack(held) if is_packed else self.moves
        for number, move in enumerate(moves, 1):
            try:
                states.append(states[-1].play(move))
            except IllegalMove as error:
                raise IllegalMove(
                    _("move {number} of this record: {why}", number=number, why=error)
                ) from None
        return states

    def replay(self, game: Game | None = None) -> State:
        """The state after the last move; still live if the rules did not end the game."""
        return self.states(game)[-1]


def start_of(record: GameRecord, game: Game | None = None) -> State:
    if game is None and is_users_own(record.game):
        raise CoffretError(
            _(
                "this record is of {game}: load that game yourself, and pass it",
                game=quoted(record.game),
            )
        )
    return _start(game or load(record.game), record.start)


@lru_cache(maxsize=16)
def _start(game: Game, position: str) -> State:
    """Most records share one, and reading it takes as long as spelling a game."""
    return game.start(rules_of(game).restated(position))


def pgn_date(moment: float | None = None) -> str:
    """As the tag Date holds it; by default, today's."""
    return time.strftime("%Y.%m.%d", time.localtime(moment))


def is_users_own(spec: str) -> bool:
    return spec.partition(":")[0].strip().casefold() == "py"
