"""`coffret match`, and the options that `tournament` shares."""

import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..rules import CoffretError
from .common import JsonFlag, print_json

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
    list[str] | None, typer.Argument(metavar="AGENT...", help="Agents, such as: heuristic random.")
]
Seed = Annotated[int | None, flag("N", "Fixes all that is random (0).")]
Out = Annotated[Path | None, flag("FILE.db", "Keep the games here; rerun to resume.")]
Workers = Annotated[int | None, flag("N", "Processes to play in. Results do not depend on it.")]
Ray = Annotated[str | None, flag("ADDRESS", "Play on this Ray cluster.")]
Book = Annotated[Path | None, flag("FILE", "Openings, in PGN, EPD or PDN.")]
BookTurns = Annotated[
    int | None, flag("N", "The most turns taken from each game of the book (24).")
]
OpeningTurns = Annotated[
    int | None, flag("N", "Random turns to begin with (2 a seat, without chance or a book).")
]
Clock = Annotated[str | None, flag("S+I", "Seconds for each seat, and an increment: 10+0.1.")]
MoveTime = Annotated[float | None, flag("S", "Seconds allowed for each move.")]
Margin = Annotated[float | None, flag("S", "Lateness that is forgiven (0.1).")]
Timeout = Annotated[float | None, flag("S", "With no clock, when an outside agent has hung (60).")]
MaxTurns = Annotated[int | None, flag("N", "Stop after so many turns, and rank by the scores.")]
Judge = Annotated[str | None, flag("AGENT", "Adjudicate by this agent's values.")]
WinAt = Annotated[float | None, flag("VALUE", "The judge's lasting lead that wins.")]
DrawAt = Annotated[float | None, flag("VALUE", "The judge's lasting lead that only draws.")]
Anchor = Annotated[str | None, flag("NAME[=ELO]", "Fix this agent's rating.")]


def match(
    game: GameOrFile,
    agents: Agents = None,
    games: Annotated[int | None, flag("N", "Games to play (100); with --sprt, the most.")] = None,
    seed: Seed = None,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once it is clear whether the first is stronger.")
    ] = False,
    elo0: Annotated[float | None, flag("ELO", "The test's lead that is no gain (0).")] = None,
    elo1: Annotated[float | None, flag("ELO", "The test's lead that is a gain (5).")] = None,
    alpha: Annotated[float | None, flag("P", "The risk of a false gain (0.05).")] = None,
    beta: Annotated[float | None, flag("P", "The risk of a missed gain (0.05).")] = None,
    out: Out = None,
    workers: Workers = None,
    ray: Ray = None,
    book: Book = None,
    book_turns: BookTurns = None,
    opening_turns: OpeningTurns = None,
    clock: Clock = None,
    move_time: MoveTime = None,
    margin: Margin = None,
    timeout: Timeout = None,
    max_turns: MaxTurns = None,
    judge: Judge = None,
    win_at: WinAt = None,
    draw_at: DrawAt = None,
    anchor: Anchor = None,
    as_json: JsonFlag = False,
) -> None:
    """Play agents against each other at one table, with seats rotated."""
    flags = dict(locals())
    from ..eval import match as play
    from ..eval.plan import Hypotheses

    test = {name: value for name in Hypotheses._fields if (value := flags.pop(name)) is not None}
    if test and not sprt:
        raise CoffretError(f"--{next(iter(test))} belongs to the sequential test: add --sprt")
    run(play, flags | {"sprt": Hypotheses(**test) if sprt else None})


def run(play: Callable[..., "Result"], flags: Mapping[str, Any]) -> None:
    """Each flag but `as_json` is the argument of the same name."""
    from ..eval.contests import Interrupted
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
