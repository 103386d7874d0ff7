"""All that decides a contest's games, and how each setting is checked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, TypeAlias, get_type_hints

from msgspec import Meta

from ..rules import CoffretError
from ..rules.core.error_messages import quoted, unknown
from ..rules.core.records import MAX_SEATS
from ..rules.core.validation import checked

PLAYERS = "players"  # as a judge: both of them, by the scores that they report
MATCH, ROUND_ROBIN, GAUNTLET = "match", "round-robin", "gauntlet"
SWISS, KNOCKOUT = "swiss", "knockout"
FORMATS = (ROUND_ROBIN, GAUNTLET, SWISS, KNOCKOUT)

BOOK_TURNS = 24  # more than most books hold, and it makes openings of whole games
MAX_BOOK_TURNS = 1000
MAX_AGENTS = 256
MAX_GAMES = 10_000_000
MAX_SECONDS = 86_400
SEED_BITS = 128
_CLOCK = re.compile(
    r"(?:([1-9]\d{0,3})/)?"
    r"(?:(\d{1,4}):)?(\d{1,6}(?:[.,]\d*)?|\.\d+)s?(?:\+(\d{0,6}[.,]?\d+)s?)?"
)

Seconds: TypeAlias = Annotated[float, Meta(ge=0.001, le=MAX_SECONDS)]
ExtraSeconds: TypeAlias = Annotated[float, Meta(ge=0, le=MAX_SECONDS)]
Turns: TypeAlias = Annotated[int, Meta(ge=0, le=9999)]
GameCount: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_GAMES)]
AgentCount: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_AGENTS)]
PerAgent: TypeAlias = Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_AGENTS)]
Elo: TypeAlias = Annotated[float, Meta(ge=-1000, le=1000)]
Risk: TypeAlias = Annotated[float, Meta(ge=1e-6, le=0.49)]


class TimeControl(NamedTuple):
    seconds: float
    increment: float
    moves: int = 0  # if any, the seconds are added again after every so many turns of a seat

    def __str__(self) -> str:
        period = f"{self.moves}/" * (self.moves > 0)
        return f"{period}{self.seconds:g}" + f"+{self.increment:g}" * (self.increment > 0)

    @property
    def in_words(self) -> str:
        period = f" for every {self.moves} turns" * (self.moves > 0)
        return f"{self.seconds:g} s{period} + {self.increment:g} s"

    def moves_to_go(self, turns: int) -> int | None:
        """For a seat that has played so many turns."""
        return self.moves - turns % self.moves if self.moves else None

    def gain(self, turns: int) -> float:
        """The seconds that a seat gains as it completes so many turns."""
        return self.increment + self.seconds * (self.moves > 0 and turns % self.moves == 0)


class Hypotheses(NamedTuple):
    """Whether the first agent leads by `elo0` or by `elo1`, and the risk of each wrong answer."""

    elo0: Elo = 0.0
    elo1: Elo = 5.0
    alpha: Risk = 0.05
    beta: Risk = 0.05


@dataclass(frozen=True)
class Plan:
    """It names the game and the agents without loading them, so a stored one runs no code."""

    format: str
    game: str
    version: Annotated[int, Meta(ge=0, le=2**31)]
    start: str
    seats: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_SEATS)]  # their names
    agents: PerAgent  # their specs
    labels: PerAgent
    games: GameCount  # at each table
    seed: Annotated[int, Meta(ge=0)]
    table: AgentCount  # how many agents meet at once
    rounds: Annotated[int, Meta(ge=1, le=100)] | None = None
    opening_turns: Annotated[int, Meta(ge=0, le=100)] = 0
    book: str | None = None  # a digest of its openings
    # How many there are, at most, if no die or random turn varies them.
    starts: GameCount | None = field(default=None, compare=False)
    clock: TimeControl | None = None
    move_time: Seconds | None = None
    margin: ExtraSeconds = 0.1
    max_turns: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    judge: str | None = None
    win_at: Annotated[float, Meta(ge=1e-9, le=1e9)] | None = None
    draw_at: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    sprt: Hypotheses | None = None
    seed_drawn: bool = field(default=False, compare=False)  # then it is a secret until the end

    @property
    def specs(self) -> list[str]:
        """Of all that has an identity: a user's own game, the agents and the judge."""
        game = [self.game] if self.game.startswith("py:") else []
        return list(dict.fromkeys([*game, *self.agents, *filter(None, [self.analyser])]))

    @property
    def analyser(self) -> str | None:
        """The judge, if it is an agent."""
        return None if self.judge == PLAYERS else self.judge

    @property
    def solo(self) -> bool:
        return len(self.seats) == 1

    @property
    def timed(self) -> bool:
        return self.clock is not None or self.move_time is not None

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> "Plan":
        """From settings that anyone may have written. None stands for the default."""
        parsers = {"format": read_format, "clock": _read_clock, "sprt": _read_hypotheses}
        given: dict[str, Any] = {
            name: parsers[name](value) if name in parsers else setting(name, value, kind)
            for name, kind in get_type_hints(cls, include_extras=True).items()
            if (value := values.get(name)) is not None
        }
        plan = cls(**given)
        if plan.seed > 2**SEED_BITS:  # msgspec's bounds stop at 64 bits
            raise CoffretError(f"seed must be at most 2**{SEED_BITS}, not {quoted(plan.seed)}")
        if len(plan.labels) != len(plan.agents) or plan.table > len(plan.agents):
            raise CoffretError(f"table cannot exceed the {len(plan.agents)} agents")
        if plan.table < 2 and (not plan.solo or plan.format in (SWISS, KNOCKOUT)):
            raise CoffretError("a table needs two agents")
        return plan


def setting(name: str, value: object, kind: Any) -> Any:
    """The value as that type. Text is refused only where a number is wanted."""
    try:
        return checked(name, value, kind)
    except CoffretError as error:
        way = ": write it without quotes" if isinstance(value, str) else ""
        raise CoffretError(f"{error}{way}") from None


def read_format(value: object) -> str:
    by_letters = {each.replace("-", ""): each for each in (MATCH, *FORMATS)}
    if found := by_letters.get(re.sub(r"[\s_-]", "", checked("format", value, str)).casefold()):
        return found
    raise CoffretError(unknown("format", value, FORMATS))


def _read_clock(value: Any) -> TimeControl:
    if isinstance(value, str):
        if not (found := _CLOCK.fullmatch("".join(value.split()).casefold())):
            raise CoffretError(
                f"clock cannot be {quoted(value)}: give seconds and an increment, as in 10+0.1,"
                " or turns and their seconds, as in 40/60"
            )
        numbers = (float((part or "0").replace(",", ".")) for part in found.groups())
        turns, minutes, base, more = numbers
        value = 60 * minutes + base, more, int(turns)
    parts = value if isinstance(value, list | tuple) and len(value) in (2, 3) else (value, 0)
    names = ("clock", "the increment", "the clock's turns")
    return TimeControl(*map(setting, names, parts, (Seconds, ExtraSeconds, Turns)))


def _read_hypotheses(value: object) -> Hypotheses | None:
    if isinstance(value, bool):
        return Hypotheses() if value else None
    if not isinstance(value, list | tuple) or len(value) not in (2, 4):
        raise CoffretError("sprt must be true, [elo0, elo1] or [elo0, elo1, alpha, beta]")
    test = Hypotheses(*map(setting, Hypotheses._fields, value, (Elo, Elo, Risk, Risk)))
    if test.elo0 >= test.elo1:
        raise CoffretError(f"elo0 must be below elo1, not {test.elo0:g} and {test.elo1:g}")
    return test
