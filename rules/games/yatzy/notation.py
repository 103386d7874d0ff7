"""Moves as people type them: `keep 3 3 5`, `reroll 1 2`, `roll`, `full house`, `brelan`."""

import re
import unicodedata

from ...kit import IllegalMove, ctz, listing, quoted
from ...parts.dice import FULL, contains, read_hand, without, write_hand
from .boxes import BOXES, NAMES
from .moves import FILL, THROWS, Pad, fillable

_OTHER_NAMES = (
    "1s one aces as un uns",
    "2s two deux",
    "3s three trois",
    "4s four quatre",
    "5s five cinq",
    "6s six",
    "p 1p onepair 1pair paire unepaire",
    "2p tp twopair 2pairs doublepaire deuxpaires 2paires",
    "3k 3x 3kind 3ofakind threekind trips brelan",
    "4k 4x 4kind 4ofakind fourkind quads carre",
    "ss ps littlestraight lowstraight petitesuite",
    "ls gs bigstraight highstraight grandesuite",
    "fh full house",
    "ch",
    "yahtzee yams",
)
_BOXES = {
    word: box
    for box, name in enumerate(NAMES)
    for word in (name.replace(" ", ""), *_OTHER_NAMES[box].split())
}
_DICE_MOVE = re.compile(
    r"(?:(?P<keep>keep|hold|garder?|k|g)|(?P<throw>(?:re)?(?:roll|throw|lancer?)|r))?"
    r"(?:(?P<none>none|nothing|rien|aucun)|(?P<all>all|tout|tous)|(?P<dice>[0-9]*))"
)


def _folded(text: str) -> str:
    """Without accents, capitals, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


def write(action: int) -> str:
    return NAMES[action - FILL] if action >= FILL else f"keep {write_hand(action) or 'none'}"


def boxes_named(text: str) -> list[int]:
    """The box with this name; else those with a name that begins so."""
    word = _folded(text)
    if word in _BOXES:
        return [_BOXES[word]]
    return sorted({box for name, box in _BOXES.items() if word and name.startswith(word)})


def read(s: Pad, text: str) -> int:
    word = _folded(text)
    if re.fullmatch("[1-6]", word):
        keep = f"'keep {word}' to keep that die, or " * (s.throws < THROWS)
        raise IllegalMove(f"type {keep}{NAMES[int(word) - 1]!r} to fill that box")
    move = _DICE_MOVE.fullmatch(word)
    if move and (move["keep"] or move["throw"] or move["dice"]):
        return _keep(s, move)
    boxes = boxes_named(re.sub("^(score|fill|marquer?|barrer?)", "", word))
    if not boxes:
        keep = "keep dice, as in 'keep 3 3 5', or " * (s.throws < THROWS)
        raise IllegalMove(f"{quoted(text)} is not a move: {keep}{_advice(s)}")
    if len(boxes) > 1:
        raise IllegalMove(f"{quoted(text)} could be {' or '.join(NAMES[box] for box in boxes)}")
    (box,) = boxes
    if s.sheets[s.turn].filled >> box & 1:
        raise IllegalMove(f"{NAMES[box]} is already filled: {_advice(s)}")
    if not fillable(s, s.turn) >> box & 1:
        raise IllegalMove(f"boxes are filled in order: {NAMES[ctz(fillable(s, s.turn))]} is next")
    return FILL + box


def _advice(s: Pad) -> str:
    names = (NAMES[box] for box in range(BOXES) if fillable(s, s.turn) >> box & 1)
    return f"name a box ({listing(names, BOXES)})"


def _keep(s: Pad, move: re.Match[str]) -> int:
    if s.throws == THROWS:
        raise IllegalMove(f"you have had your three throws: {_advice(s)}")
    if move["dice"] == "" and move["keep"]:
        raise IllegalMove("say which dice to keep, as in 'keep 3 3 5', or 'keep none'")
    named = s.dice if move["all"] or move["dice"] == "" else read_hand(move["dice"] or "")
    if named is None or not contains(s.dice, named):
        raise IllegalMove(f"your dice are {write_hand(s.dice)}: name some of them by their faces")
    kept = without(s.dice, named) if move["throw"] else named
    if kept >= FULL:
        raise IllegalMove(f"to stand on all five dice, {_advice(s)}")
    return kept
