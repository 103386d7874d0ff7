"""The buttons of each phase, and the dice to pick for them."""

from collections.abc import Sequence

from ...kit import Button, Item, Move, Scene
from ...parts.dice import DICE, FACES, SIZE
from ...parts.dice_table import grouped
from ...parts.poker import FULL_HOUSE, PLURALS, POKER, TWO_PAIRS
from ...parts.poker_ranking import KINDS
from .claims import FIGURES, HIGHEST, NAMES, hand_claimed
from .moves import ACCEPT, ANSWERING, CHALLENGE, KEEP, KEEPING, PLACING, SHOW, THROW, Cup


def add(out: Scene, s: Cup, actions: Sequence[int]) -> None:
    if s.phase == ANSWERING:
        _offer(out, Button("liar", "Liar!"), CHALLENGE)
        if ACCEPT in actions:
            _offer(out, Button("accept", "Accept and look", primary=True), ACCEPT)
    elif s.phase == KEEPING:
        _keep(out, actions)
    elif s.phase == PLACING:
        _place(out, s.log[s.logged - 1].kept, actions)
    else:
        _claim(out, int(HIGHEST[s.log[s.logged - 1].hand]), actions)


def _offer(out: Scene, button: Button, *actions: int) -> None:
    out.buttons.append(button)
    out.moves.append(Move((button.name,), actions))


def _picks(hand: int) -> tuple[str, ...]:
    return tuple(f"face{face}" for face in FACES[hand])


def _keep(out: Scene, actions: Sequence[int]) -> None:
    """The usual ways to throw take one button; the others go through the placing phase."""
    out.prompt = "Pick the dice to keep and throw the others, or stand"
    out.buttons += [
        Button("hidden", "Throw under the cup", primary=True),
        Button("open", "Throw in view"),
        Button("more", "Show some…"),
    ]
    for action in actions:
        picks, loose = _picks(action - KEEP), DICE - int(SIZE[action - KEEP])
        out.moves.append(Move(("more",), (action,), picks))
        if loose:
            out.moves.append(Move(("hidden",), (action, THROW), picks))
            out.moves.append(Move(("open",), (action, THROW + loose), picks))
        else:
            _offer(out, Button("stand", "Stand"), action, THROW)


def _place(out: Scene, kept: int, actions: Sequence[int]) -> None:
    out.prompt = "Choose how to throw the other dice"
    if shows := [action for action in actions if action > SHOW]:
        out.prompt = "Pick kept dice to show to everyone, or go on"
        out.buttons.append(Button("show", "Show these dice"))
        out.moves += [Move(("show",), (action,), _picks(action - SHOW)) for action in shows]
    label = "Stand" if kept == DICE else "Throw under the cup"
    _offer(out, Button("hidden", label, primary=True), THROW)
    for count in range(1, DICE - kept + 1):
        _offer(out, Button(f"open{count}", f"Throw {count} in view"), THROW + count)


def _icons(faces: Sequence[int]) -> tuple[Item, ...]:
    return tuple(Item("poker_die", w=100, face=POKER.names[face - 1]) for face in faces)


def _claim(out: Scene, truth: int, claims: Sequence[int]) -> None:
    """A kind of hand, then its first group if it has two, then the claim itself."""
    if truth in claims:
        _offer(out, Button("truth", f"Claim {NAMES[truth]}", primary=True), truth)
    levels: tuple[dict[Button, None], ...] = ({}, {}, {})
    for claim in claims:
        (kind, face, *_), faces = FIGURES[claim], grouped(hand_claimed(claim))
        path = [Button(f"kind{kind}", KINDS[kind][0])]
        if kind in (TWO_PAIRS, FULL_HOUSE):
            group = _icons(faces[: faces.count(face)])
            path.append(Button(f"group{kind}-{face}", PLURALS[face - 1], group))
        path.append(Button(f"claim{claim}", NAMES[claim], _icons(faces)))
        out.moves.append(Move(tuple(button.name for button in path), (claim,)))
        for level, button in zip(levels, path, strict=False):
            level[button] = None
    out.buttons += [button for level in levels for button in level]
