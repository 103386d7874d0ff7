"""Mikado's sticks, which lie along the x axis and are pointed at both ends."""

from .paint import tone
from .sprite import Print

LENGTH, WIDTH = 240, 7
_BODY = "M-120 0L-101-3.5H101L120 0L101 3.5H-101Z"
_SPIRAL = "".join(f"M{14 * i - 91} 3.5h7.5l7-7h-7.5z" for i in range(13))


def stick(it: Print) -> str:
    """The face lists the colours of its rings. Without any it has the Mikado's spiral."""
    rings = it.face.split()
    paint = "".join(
        f'<path d="M{30 * i - 15 * len(rings) + 6} -3.5h18v7h-18z" fill="{tone(colour)}"/>'
        for i, colour in enumerate(rings)
    )
    return (
        f'<path d="{_BODY}" opacity=".3" transform="translate(1 2.5)"/>'
        f'<path d="{_BODY}" fill="#f1dcaa" stroke="#4d3516" stroke-width=".8"/>'
    ) + (paint or f'<path d="{_SPIRAL}" fill="#16306e"/>')
