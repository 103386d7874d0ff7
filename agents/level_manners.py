"""How each level plays, in a few words."""

from collections.abc import Mapping

from ..rules.core.messages import Translator
from ..rules.core.specs import parse_spec

_ = Translator(__file__)

_WITH_OVERSIGHTS = {
    "child": _("leaves its pieces to be taken, but finishes a won game"),
    "beginner": _("takes what you offer, and often misses your threats"),
    "club": _("sees short combinations, and misses long ones"),
    "expert": _("seldom errs, and punishes your mistakes"),
}


def manner_of(level: str, ladder: Mapping[str, str]) -> str:
    """`ladder` has the spec of each level that the game offers."""
    kind, settings = parse_spec(ladder[level], "agent")
    if len(ladder) == 1:
        return _("plays as well as anyone: luck decides")
    if kind == "minimax" and "oversight" in settings and level in _WITH_OVERSIGHTS:
        return _WITH_OVERSIGHTS[level]
    if level == "child":
        return _("often picks a poor move")
    if level == "beginner":
        return _("knows the basics, but makes mistakes")
    if kind == "heuristic":
        return _("follows sound rules of thumb, and plans little")
    if kind == "exact" and level != "master":
        return _("plays for the highest score, whatever its rivals have")
    if kind == "exact":
        return _("works out its moves exactly")
    if level == "master" and "exact" in ladder.values():
        return _("watches its rivals' scores, and plays to win")
    if kind == "policy" and "noise" in settings:
        return _("is well trained, but sometimes slips")
    if kind == "policy":
        return _("is well trained, and seldom errs")
    if level == "master":
        return _("thinks as far ahead as it can")
    return _("thinks a few moves ahead")
