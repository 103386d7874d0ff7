"""`coffret play`."""

from typing import Annotated

import typer

from ..rules import CoffretError, load
from .common import Language, Position, console

_GAME = typer.Argument(
    metavar="[GAME]", help="A game, with any options: ludo:players=3. Without one, a menu."
)
_OPPONENT = typer.Option(
    metavar="SPEC",
    help="A level (casual by default), an agent, or `human`. Give one for all seats, or one each.",
)
_SEAT = typer.Option(metavar="N", help="Your seat, counted from 0.")
_SEED = typer.Option(min=0, max=2**128, metavar="N", help="Fixes the dice and the cards.")
_RESUME = typer.Option("--resume", help="Carry on the last unfinished game, or the last of GAME.")


def play(
    game: Annotated[str | None, _GAME] = None,
    opponent: Annotated[list[str] | None, _OPPONENT] = None,
    seat: Annotated[int, _SEAT] = 0,
    seed: Annotated[int | None, _SEED] = None,
    position: Position = None,
    resume: Annotated[bool, _RESUME] = False,
    language: Language = "en",
) -> None:
    """Play a game in the terminal, against the computer or other people."""
    from ..play.visit import Visit

    if resume and (seat or seed is not None or position is not None):
        raise CoffretError("a saved game has its own --seat, --seed and --position: leave them out")
    visit = Visit(console(), language, None if game is None else load(game), opponent or ())
    try:
        if resume:
            visit.resume()
        else:
            visit.begin(seat, seed, position)
    except (EOFError, KeyboardInterrupt):
        visit.leave()
