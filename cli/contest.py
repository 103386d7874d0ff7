"""What `match` and `tournament` share: their options, and running one."""

import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .common import print_json

if TYPE_CHECKING:
    from ..eval import Result


def flag(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


GameOrFile = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A game, such as ludo:players=3, or settings in FILE.toml."
    ),
]
Agents = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="AGENT", help="Agents, such as: club py:bot.py:Bot uci:cmd=stockfish,name=Stockfish"
    ),
]
Seed = Annotated[
    int | None, flag("N", "Fixes all that is random (0; drawn if an agent is not built in).")
]
Out = Annotated[
    Path | None, flag("FILE.db", "Keep the games here; rerun to resume, or to add agents or games.")
]
Workers = Annotated[int | None, flag("N", "Processes to play in. Results do not depend on it.")]
Ray = Annotated[str | None, flag("ADDRESS", "Play on this Ray cluster.")]
Book = Annotated[Path | None, flag("FILE", "Openings, in PGN, EPD, PDN or Polyglot.")]
BookTurns = Annotated[
    int | None, flag("N", "The most turns taken from each game of the book (24).")
]
OpeningTurns = Annotated[
    int | None, flag("N", "Random turns to begin with (2 a seat, without chance or a book).")
]
Clock = Annotated[str | None, flag("S+I", "Each seat's seconds: 10+0.1, or 40/60 for 40 turns.")]
MoveTime = Annotated[float | None, flag("S", "Seconds allowed for each move.")]
Margin = Annotated[float | None, flag("S", "Lateness that is forgiven (0.1).")]
Timeout = Annotated[float | None, flag("S", "With no clock, when an outside agent has hung (60).")]
MaxTurns = Annotated[int | None, flag("N", "Stop after so many turns, and rank by the scores.")]
Judge = Annotated[str | None, flag("AGENT", "Adjudicate by this agent, or by the `players`.")]
WinAt = Annotated[float | None, flag("VALUE", "The judge's lasting lead that wins.")]
DrawAt = Annotated[float | None, flag("VALUE", "The judge's lasting lead that only draws.")]
Anchor = Annotated[str | None, flag("NAME[=ELO]", "Fix this agent's rating.")]


def run(play: Callable[..., "Result"], flags: Mapping[str, Any]) -> None:
    """Each flag but `as_json` is the argument of the same name."""
    from ..eval.contests.tournament import Interrupted
    from .standings import show

    settings = {**flags, "agents": flags["agents"] or None}
    as_json = settings.pop("as_json")
    try:
        with redirect_stdout(sys.stderr):  # what agents print must not mix with results
            result = play(**settings, progress=True)
    except Interrupted as stopped:
        if not as_json:
            show(stopped.result)
        way = "The same command resumes" if stopped.kept else "With --out, it could be resumed"
        print(f"Stopped. {way}.", file=sys.stderr)
        raise
    if as_json:
        print_json(result.to_dict())
    else:
        show(result)
