"""The wolf and his lambs, full face. Half of each is drawn, and then mirrored."""

from .men import man
from .sprite import Print

_WOLF = (
    '<path d="M1-23L-12-25L-29-43Q-35-28-31-12L-41 5L-32 6L-36 17L-21 21L-11 37Q-6 42 1 42" '
    'fill="#8d949c"/>'
    '<path d="M-27-35L-17-23L-27-17Z" fill="#3d3a3c"/>'
    '<path d="M1-23L-7-22L-3 2L1 6Z" fill="#666d76"/>'
    '<path d="M-35 5L-21 3L-8 9L-5 24L1 24V42Q-6 42-11 37L-21 21L-33 16L-28 7Z" fill="#e9e6df"/>'
    '<path d="M-24-8L-8-1Q-19 5-24-8Z" fill="#f5c531" stroke="#1d1a19" stroke-width="1.8"/>'
    '<circle cx="-15.5" cy="-2" r="2.3" fill="#1d1a19"/>'
    '<path d="M1 20H-6Q-8 26 1 30Z" fill="#1d1a19"/>'
    '<path d="M0 28V33Q-8 36-13 28" fill="none" stroke="#1d1a19" stroke-width="1.8"/>'
)
_LAMB = (
    '<ellipse cx="-29" cy="-3" rx="14" ry="6.5" transform="rotate(-22 -29 -3)" fill="#d9b592" '
    'stroke="#7a6248" stroke-width="1.5"/>'
    '<ellipse cx="-30" cy="-2.5" rx="8" ry="3" transform="rotate(-22 -29 -3)" fill="#e9969a"/>'
    '<path d="M1-20H-15Q-23-2-15 17Q-10 30 1 30" fill="#ecd0b2" stroke="#7a6248" '
    'stroke-width="1.5"/>'
    '<circle cx="-9" cy="1" r="3.2" fill="#26221f"/><circle cx="-10" r="1" fill="#fff"/>'
    '<path d="M1 13H-5Q-4 18 1 19Z" fill="#c9666e"/>'
    '<path d="M0 18V21Q-3 25-7 22" fill="none" stroke="#7a4a3c" stroke-width="1.5"/>'
)


def _mirrored(half: str) -> str:
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


def _wool(radius: float, curl: float, count: int) -> str:
    """A ring of curls, with an outline round the whole."""
    curls = f'<circle r="{radius}"/>' + "".join(
        f'<circle cy="{radius}" r="{curl}" transform="rotate({360 * i / count:g})"/>'
        for i in range(count)
    )
    return f'<g stroke="#8f8270" stroke-width="3">{curls}</g><g fill="#fdfaf1">{curls}</g>'


def wolf(it: Print) -> str:
    return man(it._replace(colour="black", face=" ")) + _mirrored(_WOLF)


def lamb(it: Print) -> str:
    shadow = '<circle cx="1.5" cy="4" r="46" fill="#000" opacity=".3"/>'
    forelock = f'<g transform="translate(0 -20) scale(1 .62)">{_wool(12, 7, 8)}</g>'
    return shadow + _wool(35, 12, 12) + _mirrored(_LAMB) + forelock
