"""Puts a review into a game's record, so that the game's files can carry it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from ...eval.records import Annotation, GameRecord
from ...eval.reviews.data import Mistake, Review
from ...eval.reviews.turns import goes_on, turn_notation
from ...eval.reviews.wording import cost_text, severity_name
from ...rules import CHANCE, State
from ...rules.core.messages import Translator, translate
from ...rules.core.specs import parse_spec
from ...rules.interface import rules_of

_ = Translator(__file__)


def annotated(
    record: GameRecord, states: Sequence[State], review: Review, language: str = "en"
) -> GameRecord:
    """`states` are the record's own. Only the comments are in the `language`."""
    notes: dict[int, Annotation] = {}
    for index, chances in reversed(review.chances):  # a resignation adds a second last point
        if (move := _move_before(states, index)) is not None:
            notes[move] = Annotation(move, tuple(round(each, 4) for each in chances))
    for index, found in review.evaluations:
        if (move := _move_before(states, index)) is not None:
            note = notes.get(move, Annotation(move))
            notes[move] = replace(note, value=round(found.men, 2), mate=found.mate)
    for mistake in review.mistakes:
        state = states[move := mistake.index]
        notes[move] = replace(
            notes.get(move, Annotation(move)),
            verdict=mistake.severity,
            loss=round(mistake.loss, 4),
            comment=translate(_comment(state, mistake, review), language),
            better=_spelled(state, (*mistake.better, *mistake.line)),
        )
    tags = {**record.tags, **_tags(states[0], review)}
    return replace(record, tags=tags, annotations=tuple(map(notes.__getitem__, sorted(notes))))


def _move_before(states: Sequence[State], index: int) -> int | None:
    """Where the seat's move that led to this state began; None if no move did."""
    if not index or (seat := states[(index := index - 1)].mover) == CHANCE:
        return None
    while index and goes_on(states[index], seat) and states[index - 1].mover == seat:
        index -= 1
    return index


def _comment(state: State, mistake: Mistake, review: Review) -> str:
    """Lichess's words. Where no evaluation stands beside them, they say what was lost."""
    facts = {"verdict": severity_name(mistake.severity)}
    facts["better"] = turn_notation(state, mistake.better)
    if review.evaluations or not (loss := cost_text(mistake, review.unit)):
        return _("{verdict}. {better} was best.", **facts)
    return _("{verdict}, which lost {loss}. {better} was best.", loss=loss, **facts)


def _spelled(state: State, actions: Iterable[int]) -> tuple[str, ...]:
    texts = []
    for action in actions:
        texts.append(str(state.notation(action)))
        state = state.play(action)
    return tuple(texts)


def _judge_name(spec: str) -> str:
    """Its program or its kind, without the folders that a spec may hold."""
    program = parse_spec(spec, "agent").settings.get("cmd")
    return PureWindowsPath(program).stem if program else re.split("[:/\\\\]", spec)[0]


def _tags(start: State, review: Review) -> dict[str, str]:
    tags = {"Annotator": f"Coffret with {_judge_name(review.agent)}" if review.agent else "Coffret"}
    for seat, rating in enumerate(review.ratings):
        side = re.sub(r"\W", "", rules_of(start.game).seat_name(seat))
        if rating.accuracy is not None:
            tags[f"{side}Accuracy"] = f"{rating.accuracy:.0f}"
        for kind, part in rating.kinds.items():
            if part.error_rate is not None:
                tags[f"{side}{kind.title()}ErrorRate"] = f"{part.error_rate:.4f}"
    return tags
