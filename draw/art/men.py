"""Round things: men, pawns, marbles, counters, chips and balls. Each may bear a short face."""

from .paint import COLOURS, legible_on, shaded, tone
from .shapes import letters
from .sprite import Print

_SHADOW = '<circle cx="1.5" cy="4" r="47" fill="#000" opacity=".3"/>'
_GLOSS = '<circle r="47" fill="url(#c-gloss)"/>'
_CROWN = "M-19 10L-23-12L-10-2L0-18L10-2L23-12L19 10ZM-19 14H19V19H-19Z"


def _disc(colour: str) -> str:
    rim = f'stroke="{shaded(colour, -0.55)}" stroke-width="2"'
    return f'{_SHADOW}<circle r="47" fill="{tone(colour)}" {rim}/>'


def man(it: Print) -> str:
    """A turned wooden man, for draughts, mill and backgammon. The style "king" crowns it."""
    rings = (37,) if it.face or "king" in it.style else (37, 27, 12)
    groove, light = shaded(it.colour, -0.3), shaded(it.colour, 0.25)
    out = _disc(it.colour) + "".join(
        f'<circle cy="1.5" r="{r}" fill="none" stroke="{light}" stroke-width="2"/>'
        f'<circle r="{r}" fill="none" stroke="{groove}" stroke-width="2"/>'
        for r in rings
    )
    out += '<circle r="47" fill="url(#c-gloss)" opacity=".7"/>'
    if "king" in it.style:
        out += f'<path d="{_CROWN}" fill="{COLOURS["gold"]}" stroke="#5b3d0c" stroke-width="2"/>'
    return out + letters(it.face, 46, legible_on(it.colour), room=62)


def pawn(it: Print) -> str:
    rim = f'fill="{tone(it.colour)}" stroke="{shaded(it.colour, -0.65)}" stroke-width="3"'
    body = "M-10-12C-11 6-29 18-30 33C-30 48 30 48 30 33C29 18 11 6 10-12Z"
    return (
        '<ellipse cx="3" cy="39" rx="34" ry="10" fill="#000" opacity=".3"/>'
        f'<path d="{body}" {rim}/><path d="{body}" fill="url(#c-gloss)"/>'
        f'<circle cy="-26" r="20" {rim}/><circle cy="-26" r="20" fill="url(#c-gloss)"/>'
    ) + letters(it.face, 30, legible_on(it.colour), 0, 24)


def marble(it: Print) -> str:
    glint = 'cx="-16" cy="-22" rx="12" ry="8" fill="#fff" opacity=".7"'
    return f"{_disc(it.colour)}{_GLOSS}{_GLOSS}<ellipse {glint}/>"


def hole(it: Print) -> str:
    return (
        '<circle cy="4" r="46" fill="#fff" opacity=".3"/><circle r="46" fill="#2b190c"/>'
        '<ellipse cy="9" rx="39" ry="36" fill="#5a381e"/>'
    )


def counter(it: Print) -> str:
    """A flat plastic disc: a wink, a token, a marker."""
    ring = f'<circle r="38" fill="none" stroke="{shaded(it.colour, 0.35)}" stroke-width="3"/>'
    sheen = '<circle r="47" fill="url(#c-gloss)" opacity=".6"/>'
    return _disc(it.colour) + ring + sheen + letters(it.face, 50, legible_on(it.colour), room=68)


def chip(it: Print) -> str:
    spots = "#ffffff" if legible_on(it.colour) == "#ffffff" else shaded(it.colour, -0.6)
    return (
        f'{_disc(it.colour)}<circle r="40" fill="none" stroke="{spots}" stroke-width="12" '
        'stroke-dasharray="13 18.4"/>'
        f'<circle r="31" fill="{COLOURS["paper"]}" stroke="{shaded(it.colour, -0.4)}"/>'
    ) + letters(it.face, 44, COLOURS["ink"], room=58)


def ball(it: Print) -> str:
    """A numbered ball or loto token."""
    patch = f'<circle r="32" fill="{COLOURS["paper"]}"/>'
    return _disc(it.colour) + patch + _GLOSS + letters(it.face, 40, COLOURS["ink"], room=56)
