"""Dominoes, and the tiles of tile rummy."""

from .courts import head
from .dice import pips
from .paint import COLOURS, shaded, tone
from .shapes import box, letters
from .sprite import Print

# A sign under the number tells the colours apart without colour.
_SIGNS = {
    "red": "M0 15l10 11-10 11-10-11z",
    "blue": "M-9 26a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
    "yellow": "M0 16l11 19h-22z",
    "black": "M-8 18h16v16h-16z",
}


def _slab(w: float, h: float, colour: str) -> str:
    return (
        box(w, h, 10, 'fill="#000" opacity=".3" transform="translate(1.5 3)"')
        + box(w, h, 10, f'fill="{shaded(colour, -0.18)}" stroke="{shaded(colour, -0.55)}"')
        + box(w - 6, h - 7, 8, f'fill="{tone(colour)}" transform="translate(0 -1)"')
    )


def domino(it: Print) -> str:
    """Lying flat, with a face such as `3-5` from the left; face down without one."""
    if not it.face:
        inlay = box(170, 70, 6, f'fill="none" stroke="{COLOURS["gold"]}" opacity=".5"')
        return _slab(197, 97, "black") + inlay
    left, right = map(int, it.face.split("-"))
    ink = COLOURS["ink"]
    return (
        _slab(197, 97, "white")
        + f'<path d="M0-38V38" stroke="{ink}" stroke-width="3"/>'
        + f'<circle r="5" fill="{COLOURS["gold"]}" stroke="#7a5a14"/>'
        + pips(left, ink, -49, across=True)
        + pips(right, ink, 49, across=True)
    )


def tile(it: Print) -> str:
    """A number in a colour, `*` for a joker, or face down without a face."""
    if not it.face:
        return _slab(70, 98, "ivory") + '<circle r="15" fill="none" stroke="#c4b48c"/>'
    if it.face == "*":
        jester = head("*", COLOURS["red"])
        return _slab(70, 98, "white") + f'<g transform="translate(0 50) scale(1.35)">{jester}</g>'
    ink = "#b87400" if it.colour == "yellow" else tone(it.colour)
    sign = f'<path d="{_SIGNS.get(it.colour, _SIGNS["black"])}" fill="{ink}"/>'
    return _slab(70, 98, "white") + letters(it.face, 46, ink, 0, -17, 60) + sign
