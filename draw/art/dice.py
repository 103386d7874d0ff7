"""Dice of all kinds, and their cup."""

from .cards import RED, pip, rank_name
from .courts import head
from .paint import COLOURS, legible_on, shaded, tone
from .shapes import box, letters
from .sprite import Print

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = (
    (), ((0, 0),), _CORNERS[2:], ((0, 0), *_CORNERS[2:]), _CORNERS, ((0, 0), *_CORNERS),
    ((-1, 0), (1, 0), *_CORNERS),
)  # fmt: skip


def pips(count: int, colour: str, x: float = 0, across: bool = False) -> str:
    spots = [(b, a) if across else (a, b) for a, b in _PIPS[count]]
    return "".join(
        f'<circle cx="{x + 24 * a}" cy="{24 * b}" r="9" fill="{colour}"/>' for a, b in spots
    )


def _blank(colour: str) -> str:
    return (
        box(96, 96, 18, 'fill="#000" opacity=".3" transform="translate(2 5)"')
        + box(96, 96, 18, f'fill="{shaded(colour, -0.16)}" stroke="{shaded(colour, -0.5)}"')
        + box(88, 87, 20, f'fill="{tone(colour)}" transform="translate(-1 -2)"')
        + box(96, 96, 18, 'fill="url(#c-gloss)" opacity=".45"')
    )


def die(it: Print) -> str:
    """The face is 1 to 6; any other is written as it is, such as ? for a hidden die."""
    colour = it.colour or "white"
    if it.face in tuple("123456"):
        return _blank(colour) + pips(int(it.face), legible_on(colour))
    return _blank(colour) + letters(it.face, 56, legible_on(colour), room=76)


def poker_die(it: Print) -> str:
    """The face is 9, 10, J, Q, K or A."""
    ink, name = COLOURS["ink"], rank_name(it.face, it.language)
    if it.face in ("J", "Q", "K"):
        colour = COLOURS[{"J": "blue", "Q": "green", "K": "red"}[it.face]]
        figure = f'<g transform="translate(13 60) scale(1.6)">{head(it.face, colour)}</g>'
        return _blank("white") + figure + letters(name, 34, colour, -27, -22, style="bold serif")
    if it.face == "A":
        return _blank("white") + pip("s", 6, 5, 62) + letters("A", 26, ink, -29, -28)
    if it.face in ("9", "10"):
        suit, colour = ("c", ink) if it.face == "9" else ("d", RED)
        row = "".join(pip(suit, x, 26, 20) for x in (-23, 0, 23))
        return _blank("white") + letters(name, 50, colour, 0, -13) + row
    return die(it)


def cube(it: Print) -> str:
    """The doubling cube."""
    frame = box(76, 76, 12, f'fill="none" stroke="{COLOURS["wine"]}" stroke-width="2"')
    return _blank("ivory") + frame + letters(it.face, 52, COLOURS["wine"], room=68)


def cup(it: Print) -> str:
    """A leather cup, upside down."""
    colour, body = it.colour or "brown", "M-32-44Q0-54 32-44L45 42Q0 60-45 42Z"
    stitches = f'fill="none" stroke="{COLOURS["gold"]}" stroke-width="1.5" stroke-dasharray="4 3"'
    return (
        '<ellipse cx="3" cy="45" rx="48" ry="10" fill="#000" opacity=".3"/>'
        f'<path d="{body}" fill="{tone(colour)}" stroke="{shaded(colour, -0.6)}" stroke-width="2"/>'
        f'<path d="{body}" fill="url(#c-gloss)"/>'
        f'<ellipse cy="-44" rx="32" ry="7" fill="{shaded(colour, -0.3)}"/>'
        f'<path d="M-33-31Q0-21 33-31M-42 32Q0 48 42 32" {stitches}/>'
    ) + letters(it.face, 34, COLOURS["chalk"], 0, 6, 60)
