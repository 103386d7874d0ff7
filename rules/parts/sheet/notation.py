"""Moves as people type them: `keep 3 3 5`, `reroll 1 2`, `roll`, `full house`, `brelan`."""

import re
from collections.abc import Collection

from ...kit import IllegalMove, listing, quoted
from ..dice import FULL, contains, read_hand, without, write_hand
from .card import Card, folded
from .pad import FILL, THROWS, Pad

_DICE_MOVE = re.compile(
    r"(?:(?P<keep>keep|hold|garder?|k|g)|(?P<throw>(?:re)?(?:roll|throw|lancer?)|r))?"
    r"(?:(?P<none>none|nothing|rien|aucun)|(?P<all>all|tout|tous)|(?P<dice>[0-9]*))"
)


def write(card: Card, action: int) -> str:
    return card.names[action - FILL] if action >= FILL else f"keep {write_hand(action) or 'none'}"


def read(card: Card, s: Pad, text: str, fillable: Collection[int]) -> int:
    """The dice to keep, or an empty box, even one that the game's own rules bar."""
    word, names = folded(text), card.names
    advice = f"name a box ({listing((names[box] for box in fillable), len(names))})"
    if re.fullmatch("[1-6]", word):
        keep = f"'keep {word}' to keep that die, or " * (s.throws < THROWS)
        raise IllegalMove(f"type {keep}{names[int(word) - 1]!r} to fill that box")
    move = _DICE_MOVE.fullmatch(word)
    if move and (move["keep"] or move["throw"] or move["dice"]):
        return _keep(s, move, advice)
    boxes = card.boxes_named(re.sub("^(score|fill|marquer?|barrer?)", "", word))
    if not boxes:
        keep = "keep dice, as in 'keep 3 3 5', or " * (s.throws < THROWS)
        raise IllegalMove(f"{quoted(text)} is not a move: {keep}{advice}")
    if len(boxes) > 1:
        raise IllegalMove(f"{quoted(text)} could be {' or '.join(names[box] for box in boxes)}")
    (box,) = boxes
    if s.sheets[s.turn].filled >> box & 1:
        raise IllegalMove(f"{names[box]} is already filled: {advice}")
    return FILL + box


def _keep(s: Pad, move: re.Match[str], advice: str) -> int:
    if s.throws == THROWS:
        raise IllegalMove(f"you have had your three throws: {advice}")
    if move["dice"] == "" and move["keep"]:
        raise IllegalMove("say which dice to keep, as in 'keep 3 3 5', or 'keep none'")
    named = s.dice if move["all"] or move["dice"] == "" else read_hand(move["dice"] or "")
    if named is None or not contains(s.dice, named):
        raise IllegalMove(f"your dice are {write_hand(s.dice)}: name some of them by their faces")
    kept = without(s.dice, named) if move["throw"] else named
    if kept >= FULL:
        raise IllegalMove(f"to stand on all five dice, {advice}")
    return kept
