"""Prints a game's review."""

from collections.abc import Iterator
from dataclasses import asdict

from ..agents.level_names import LEVEL_NAMES
from ..eval import GameRecord
from ..eval.printable import printable
from ..eval.reviews import wording
from ..eval.reviews.advice import fault
from ..eval.reviews.data import Review
from ..eval.reviews.endings import ending_message
from ..eval.reviews.turns import turn_notation
from ..play.study.moments import move_numbers
from ..rules import State
from ..rules.core.messages import Translator, transformed
from ..rules.interface import rules_of
from .common import print_json, say

_ = Translator(__file__)

BARS = "▁▂▃▄▅▆▇█"
GRAPH_WIDTH = 60


def show_review(
    where: str, record: GameRecord, states: list[State], found: Review, language: str, as_json: bool
) -> None:
    if as_json:
        print_json({"game": record.game, "agents": record.agents, **asdict(found)})
        return
    game = states[0].game
    reason = transformed(ending_message(game, record.reason), printable)
    say(_("{game}, {where}: {reason}", game=game.title, where=where, reason=reason), language)
    for seat, agent in enumerate(record.agents):
        name, player = rules_of(game).seat_name(seat), LEVEL_NAMES.get(agent) or printable(agent)
        say("\n" + _("{name}: {text}", name=name, text=player + _fate(record, seat)), language)
        for line in _seat_lines(seat, found, states):
            say("  " + line, language)


def _fate(record: GameRecord, seat: int) -> str:
    if len(record.places) < 2:
        return ""
    if record.places[seat] > 1 or any(each.seat == seat for each in record.forfeits):
        return _(" (lost)")
    return _(" (won)") if record.places.count(1) == 1 else _(" (drew)")


def _seat_lines(seat: int, found: Review, states: list[State]) -> Iterator[str]:
    in_points, rating = found.graph_unit == "points", found.ratings[seat]
    if found.chances:
        values = [chances[seat] for _index, chances in found.chances]
        yield f"{_graph(values, in_points)}  " + wording.graph_title(found)
    if rating.accuracy is not None:
        yield wording.rating_text(rating, found.unit)
    if found.luck:
        scale = 1 if in_points else 100
        margin = f" ±{scale * found.luck_margin:.0f}" if found.luck_margin else ""
        luck = f"{scale * found.luck[seat]:+.0f}{margin}"
        unit = _("points") if in_points else _("points of winning chances")
        yield _("Luck of the dice: {luck} {unit}", luck=luck, unit=unit)
    mistakes, numbers = [each for each in found.mistakes if each.seat == seat], move_numbers(states)
    for mistake in sorted(mistakes, key=lambda each: each.index):
        state = states[mistake.index]
        facts = {
            "n": numbers[mistake.index],
            "played": turn_notation(state, mistake.played),
            "better": turn_notation(state, mistake.better),
            "verdict": transformed(wording.severity_name(mistake.severity), str.lower),
        }
        if loss := wording.cost_text(mistake, found.unit):
            yield _(
                "Move {n}: {played} lost {loss}; better was {better} ({verdict})",
                loss=loss,
                **facts,
            )
        else:
            yield _("Move {n}: {played}; better was {better} ({verdict})", **facts)
        if why := fault(state, mistake):
            yield "  " + why
        if not state.game.has_secrets:  # for --position, and to find the game within a match
            yield f"  {state.position}"
    if rating.unjudged or not mistakes:
        yield wording.no_mistakes_text(rating)


def _graph(values: list[float], in_points: bool) -> str:
    low, high = (min(values), max(values)) if in_points else (0, 1)
    shown = values[:: -max(-(-len(values) // GRAPH_WIDTH), 1)][::-1]
    shares = ((value - low) / (high - low or 1) for value in shown)
    return "".join(BARS[int(len(BARS) * min(max(share, 0.0), 0.999))] for share in shares)
