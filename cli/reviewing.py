"""`coffret analyse FILE`: finds one game in a file, and prints its review."""

import sys
from dataclasses import asdict
from itertools import islice, pairwise
from pathlib import Path

from ..eval import GameRecord, read_games, read_results
from ..eval.files import SUFFIXES
from ..eval.review import Review, review
from ..rules import CoffretError, Game, State
from .common import print_json

BARS = "▁▂▃▄▅▆▇█"
GRAPH_WIDTH = 60


def show_review(path: Path, number: int, game: Game | None, language: str, as_json: bool) -> None:
    record = _record(path, number, game, language)
    states = record.states(game if record.game.startswith("py:") else None)
    if len(states) == 1:
        raise CoffretError(f"game {number} of {path} has no moves: rank it with GAME --position")
    print("Reviewing...", file=sys.stderr)
    found = review(states)
    if as_json:
        print_json({"game": record.game, "agents": record.agents, **asdict(found)})
        return
    print(f"{states[0].game.title}, game {number} of {path.name}: {record.reason}")
    for seat, agent in enumerate(record.agents):
        name = "".join(filter(str.isprintable, agent))
        print(f"\n{states[0].game._rules.seat_name(seat)}: {name}")
        _print_seat(seat, found, states, language)


def _record(path: Path, number: int, game: Game | None, language: str) -> GameRecord:
    if path.suffix.casefold() not in SUFFIXES:
        records = read_results(path).records
        if number <= len(records):
            return records[number - 1]
        raise CoffretError(f"{path} has only {len(records)} games")
    # Faults are counted too, so that a bad game elsewhere in the file does not hide this one.
    met: list[GameRecord | CoffretError] = []
    for record in islice(read_games(path, game, language=language, on_error=met.append), number):
        met.append(record)
    if number > len(met):
        raise CoffretError(f"{path} has only {len(met)} games")
    if isinstance(found := met[number - 1], CoffretError):
        raise found
    return found


def _print_seat(seat: int, found: Review, states: list[State], language: str) -> None:
    game = states[0].game
    what = "winning chances" if game.players > 1 else "the expected return"
    chances = [min(max(each[seat], 0.0), 0.999) for _, each in found.chances]
    shown = chances[:: -max(-(-len(chances) // GRAPH_WIDTH), 1)][::-1]
    print(f"  {''.join(BARS[int(len(BARS) * chance)] for chance in shown)}  {what}")
    if found.luck:
        print(f"  Luck of the dice: {100 * found.luck[seat]:+.0f} points of {what}")
    mistakes = [mistake for mistake in found.mistakes if mistake.seat == seat]
    for mistake in mistakes:
        turn = _move_number(states[: mistake.index + 1])
        played, better = (
            game._rules.in_language(text, language)
            for text in (mistake.played_text, mistake.better_text)
        )
        print(f"  Move {turn}: {played} lost {100 * mistake.loss:.0f} points; better was {better}")
    if not mistakes:
        print("  No clear mistake.")


def _move_number(states: list[State]) -> int:
    """A null move or a resigned game restarts a state's own count of turns."""
    counts = [state._record.turns for state in states]
    earlier = sum(before + 1 for before, after in pairwise(counts) if after < before)
    return int(earlier + counts[-1]) // states[0].game.players + 1
