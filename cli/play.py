"""`coffret play`."""

import contextlib
import secrets
from typing import Annotated

import typer

from .common import Language, Position, console

_GAME = typer.Argument(
    metavar="[GAME]", help="A game, with any options: ludo:players=3. Without one, a menu."
)
_OPPONENT = typer.Option(
    metavar="SPEC", help="An agent, or `human`. Give one for all the other seats, or one for each."
)
_SEAT = typer.Option(metavar="N", help="Your seat, counted from 0.")
_SEED = typer.Option(min=0, max=2**128, metavar="N", help="Fixes the dice and the cards.")


def play(
    game: Annotated[str | None, _GAME] = None,
    opponent: Annotated[list[str] | None, _OPPONENT] = None,
    seat: Annotated[int, _SEAT] = 0,
    seed: Annotated[int | None, _SEED] = None,
    position: Position = None,
    language: Language = "en",
) -> None:
    """Play a game in the terminal, against the computer or other people."""
    screen = console()
    try:
        from ..play import Sitting, Terminal, opponents_around
        from ..play.keyboard import pick_game
        from ..rules import CoffretError, load
        from ..rules.core.errors import unknown
        from ..rules.core.state import LANGUAGES

        if language not in LANGUAGES:
            raise CoffretError(unknown("language", language, LANGUAGES))
        if chosen := pick_game(screen, language) if game is None else load(game):
            specs = opponents_around(chosen, seat, opponent or ())
            seed = secrets.randbelow(10**9) if seed is None else seed
            with contextlib.closing(Sitting(chosen, specs, seed, position)) as sitting:
                Terminal(sitting, screen, language).run()
    except (EOFError, KeyboardInterrupt):
        screen.print("\nGoodbye.")
