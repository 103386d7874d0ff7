"""`coffret analyse` and `coffret perft`: looking into one position."""

import math
from typing import Annotated

import numpy as np
import typer

from ..rules import CoffretError, Game, View, load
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
    view = state.view(state.mover)
    moves = [
        {"action": action, "notation": view.notation(action), "value": value}
        for action, value in _ranking(spec, loaded, view, rng)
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


def _ranking(
    spec: str, game: Game, view: View, rng: np.random.Generator
) -> list[tuple[int, float]]:
    """What the agent's `analyse` says, checked: it may be the user's own code."""
    from ..agents import make_agent
    from ..eval.referee import FAULTS, describe

    judge = make_agent(spec, game)
    try:
        if not hasattr(judge, "analyse"):
            raise CoffretError(f"{spec} has no analyse(view, rng) method: choose another --agent")
        ranked = [(int(action), float(value)) for action, value in judge.analyse(view, rng)]
    except CoffretError:
        raise
    except FAULTS as error:
        raise CoffretError(f"{spec} failed in analyse: {describe(error)}") from error
    finally:
        if hasattr(judge, "close"):
            judge.close()
    if not ranked or not all(math.isfinite(value) for _, value in ranked):
        raise CoffretError(f"{spec}'s analyse must return (action, finite value) pairs, best first")
    return ranked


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
