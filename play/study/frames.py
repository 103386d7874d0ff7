"""A study as the page shows it: the whole game, one position of it, and that position's moves."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from ...agents.level_names import LEVEL_NAMES
from ...agents.levels import levels_of
from ...draw.page import to_json
from ...eval.files.format import format_modules
from ...eval.printable import printable
from ...eval.reviews import wording
from ...eval.reviews.advice import Advice, fault, purpose
from ...eval.reviews.data import Mistake, Review
from ...eval.reviews.endings import ending_message
from ...eval.reviews.turns import turn_notation
from ...rules import CHANCE, State
from ...rules.core import telling
from ...rules.core.gestures import gestures
from ...rules.core.messages import translate
from ...rules.core.scene import Look, Scene, map_texts
from ...rules.interface import last_action, line_to, record_of, rules_of
from ..seats import HUMAN
from ..server.offer import describe_game
from ..server.schemas import Json, Screen
from .moments import move_at
from .study import Place, Study

SHOWN_TAGS = ("Event", "Site", "Date")
MAX_TEXT = 200  # characters of a name or a tag
LINE_MOVES = 8  # shown after a move, of those that are expected


def overview(study: Study, language: str) -> Json:
    game, record, say = study.game, study.record, partial(translate, language=language)
    players = ("" if name in (HUMAN, "?") else name for name in record.agents)
    return {
        "game": describe_game(game, language),
        "secrets": game.has_secrets,
        "seats": [
            {
                "name": say(rules_of(game).seat_name(seat)),
                "player": _text(say(LEVEL_NAMES.get(player, player))),
            }
            for seat, player in enumerate(players)
        ],
        "tags": [_text(record.tags[name]) for name in SHOWN_TAGS if name in record.tags],
        "places": record.places,
        "reason": _text(say(ending_message(game, record.reason))),
        "moments": study.moments,
        "moves": [_listed(study, at, language) for at in study.moments[:-1]],
        "levels": levels_of(game),
    }


def frame(study: Study, place: Place, screen: Screen) -> Json:
    state, language = place.state, screen.language
    side = min(screen.seat or 0, study.game.players - 1)
    line, outcome = place.line, state.outcome
    played = () if line else move_at(study.states, place.at)
    mistakes = study.review.mistakes if study.review and not line else []
    mistake = next((each for each in mistakes if each.index == place.at), None)
    return {
        "at": place.at,
        "line": line,
        "tried": list(_moves(place.tried, language)),
        "viewer": side,
        "mover": state.mover,
        "position": state.position,
        "scene": to_json(scene_from(side, state, screen)),
        "played": turn(state, played, screen) if played else None,
        "better": mistake and turn(state, mistake.better, screen),
        "result": outcome
        and {"places": outcome.places, "reason": translate(telling.summary(state), language)},
    }


def turn(state: State, actions: Sequence[int], screen: Screen) -> Json:
    """Some actions of the seat to move, as words and as marks for the board."""
    marks = gestures(state.view(state.mover), actions, screen.narrow)
    return {
        "text": translate(_words(state, actions), screen.language),
        "actions": actions,
        "moves": [move._asdict() for move in marks],
    }


def advice(state: State, found: Advice, screen: Screen) -> Json:
    def foreseen(actions: Sequence[int]) -> list[Json]:
        states = [state]
        for action in actions:
            if states[-1].mover == CHANCE:
                break
            states.append(states[-1].play(action))
        return list(_moves(states, screen.language))[: LINE_MOVES + 1]

    turns = [
        turn(state, each.actions, screen)
        | {
            "value": translate(wording.value_text(each, found.unit), screen.language),
            "line": foreseen([*each.actions, *each.line]),
        }
        for each in found.turns
    ]
    return {"turns": turns}


def review(study: Study, found: Review, screen: Screen, with_marks: bool = False) -> Json:
    """Marks for the board cost a scene for each action, and each frame has its own."""
    say = partial(translate, language=screen.language)

    def told(state: State, actions: Sequence[int]) -> Json:
        return turn(state, actions, screen) if with_marks else {"text": say(_words(state, actions))}

    def described(mistake: Mistake) -> Json:
        state = study.states[mistake.index]
        return {
            "at": mistake.index,
            "number": study.numbers[mistake.index],
            "seat": mistake.seat,
            "loss": mistake.loss,
            "cost": say(wording.cost_text(mistake, found.unit)),
            "severity": mistake.severity,
            "verdict": say(wording.severity_name(mistake.severity)),
            "fault": say(fault(state, mistake)),
            "purpose": say(purpose(state, mistake.better)),
            "played": told(state, mistake.played),
            "better": told(state, mistake.better),
        }

    ratings = [
        {
            "accuracy": each.accuracy,
            "unjudged": each.unjudged,
            "text": say(wording.rating_text(each, found.unit)),
            "no_mistakes": say(wording.no_mistakes_text(each)),
        }
        for each in found.ratings
    ]
    return {
        "chances": found.chances,
        "title": say(wording.graph_title(found)),
        "unit": found.unit,
        "graph_unit": found.graph_unit,
        "ratings": ratings,
        "mistakes": [*map(described, found.mistakes)],
        "luck": found.luck,
        "luck_margin": found.luck_margin,
    }


def _words(state: State, actions: Sequence[int]) -> str:
    """The table's own words, but in a game that has files, the notation that its books use."""
    bookish = format_modules(state.game.spec)
    return (not bookish and telling.caption(state, actions)) or turn_notation(state, actions)


def _text(text: str) -> str:
    return printable(text[:MAX_TEXT])


def _listed(study: Study, at: int, language: str) -> Json:
    """A move, with the throw or the draw that came just before it."""
    states, state = study.states, study.states[at]
    actions = move_at(states, at)
    text = _words(state, actions) if actions else study.record.moves[at]
    thrown = at and states[at - 1].mover == CHANCE and not study.game.has_secrets
    single = thrown and (at == 1 or states[at - 2].mover != CHANCE)
    return {
        "at": at,
        "number": study.numbers[at],
        "seat": state.mover,
        "throw": translate(states[at - 1].notation(last_action(state)), language) if single else "",
        "text": translate(text, language),
    }


def _moves(states: Sequence[State], language: str) -> Iterator[Json]:
    """Each move of a line, with the seats' actions up to its end."""
    index, line = 0, list[int]()
    while index < len(states) - 1:
        if actions := move_at(states, index):
            text = translate(_words(states[index], actions), language)
            line = [*line, *actions]
            yield {
                "text": text,
                "seat": states[index].mover,
                "count": len(line),
                "actions": actions,
            }
        index += len(actions) or 1


def scene_from(side: int, state: State, screen: Screen) -> Scene:
    """With no secrets to keep, the mover's moves are offered on a board that faces any side."""
    if state.game.has_secrets or state.mover == side or state.mover < 0:
        return state.view(side).scene(screen.language, screen.narrow)
    rules, record, history = rules_of(state.game), record_of(state), state.view(side).history
    steps = [(record_of(before), last_action(after)) for before, after in pairwise(line_to(state))]
    look = Look(side, screen.narrow, screen.language, state.legal_actions(), history, steps)
    scene = rules.scene(record, look)
    scene.title, scene.language, scene.step = state.game.title, screen.language, len(history)
    scene.prompt = scene.prompt or rules.prompt(record)
    return map_texts(scene, partial(translate, language=screen.language))
