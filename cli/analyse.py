"""`coffret analyse` and `coffret perft`: looking into one position."""

from typing import Annotated

import numpy as np
import typer

from ..rules import CoffretError, load
from ..rules import perft as count_lines
from .common import GameArgument, JsonFlag, Language, Position, Seed, console, print_json


def analyse(
    game: GameArgument,
    position: Position = None,
    move: Annotated[
        list[str] | None, typer.Option(help="Play this move or throw first; may be repeated.")
    ] = None,
    agent: Annotated[
        str | None, typer.Option(help="Who judges. By default, the game's usual opponent.")
    ] = None,
    seed: Seed = 0,
    lang: Language = "en",
    as_json: JsonFlag = False,
) -> None:
    """Rank the moves of a position. Pending dice or cards are drawn from the seed."""
    from ..agents import make_agent
    from ..agents.factory import default_spec
    from ..draw.terminal import coloured

    loaded, rng = load(game), np.random.default_rng(seed)
    state = loaded.start(position)
    for text in move or []:
        state = state.play(text, lang)
    state = state.resolve(rng)
    if state.outcome:
        raise CoffretError(f"this game is over ({state.outcome.reason}): give a live position")
    spec = agent or default_spec(loaded)
    judge = make_agent(spec, loaded)
    if not hasattr(judge, "analyse"):
        raise CoffretError(f"{spec} has no analyse(view, rng) method: choose another --agent")
    view = state.view(state.mover)
    moves = [
        {"action": int(action), "notation": view.notation(action), "value": float(value)}
        for action, value in judge.analyse(view, rng)
    ]
    if as_json:
        facts = {"game": loaded.spec, "position": state.position, "mover": state.mover}
        print_json({**facts, "agent": spec, "moves": moves})
        return
    console().print(coloured(loaded._rules.sketch(view._known._record, view.seat)))
    print(f"\n{loaded._rules.seat_name(view.seat)} to move, as {spec} sees it:")
    width = max(len(str(entry["notation"])) for entry in moves)
    for place, entry in enumerate(moves, 1):
        print(f"{place:3}. {entry['notation']:{width}}  {entry['value']:+8.2f}")


def perft(
    game: GameArgument,
    depth: Annotated[int, typer.Argument(metavar="DEPTH", help="In turns and chance outcomes.")],
    position: Position = None,
    as_json: JsonFlag = False,
) -> None:
    """Count the lines of play to a depth, ignoring draw rules."""
    loaded = load(game)
    count = count_lines(loaded, depth, position)
    if as_json:
        print_json({"game": loaded.spec, "depth": depth, "count": count})
    else:
        print(count)
