"""`coffret tournament`."""

from typing import Annotated

from . import match as shared
from .common import JsonFlag
from .match import flag, run


def tournament(
    game: shared.GameOrFile,
    agents: shared.Agents = None,
    games: Annotated[int | None, flag("N", "Games per pairing (100).")] = None,
    seed: shared.Seed = None,
    format: Annotated[
        str | None, flag("NAME", "round-robin (the default), gauntlet, swiss or knockout.")
    ] = None,
    rounds: Annotated[int | None, flag("N", "Rounds of a Swiss tournament.")] = None,
    table: Annotated[int | None, flag("N", "Agents that meet at once (one for each seat).")] = None,
    out: shared.Out = None,
    workers: shared.Workers = None,
    ray: shared.Ray = None,
    book: shared.Book = None,
    book_turns: shared.BookTurns = None,
    opening_turns: shared.OpeningTurns = None,
    clock: shared.Clock = None,
    move_time: shared.MoveTime = None,
    margin: shared.Margin = None,
    timeout: shared.Timeout = None,
    max_turns: shared.MaxTurns = None,
    judge: shared.Judge = None,
    win_at: shared.WinAt = None,
    draw_at: shared.DrawAt = None,
    anchor: shared.Anchor = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a tournament between agents, and rate them."""
    flags = dict(locals())
    from ..eval import tournament as play

    run(play, flags)
