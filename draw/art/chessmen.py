"""Chessmen, and the little horses that share the knight's head. Paths are in a square of 100."""

from .paint import legible_on, shaded, tone
from .shapes import letters
from .sprite import Print


def _ball(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0Z"


_BASE = "M22 89V85Q22 79 29 78H71Q78 79 78 85V89Z"
_BAND = "M31 68Q50 63 69 68L71 78H29Z"
_HEAD = (
    "M31 78C30 66 42 60 47 47C43 50 38 51 34 53C31 55 29 60 25 60C20 60 14 56 14 51"
    "C14 47 22 38 25 31C27 26 30 23 34 21L34 10L43 18L48 9L53 19C72 23 79 46 74 78Z"
)
_JEWELS = "".join(_ball(x, y, 4.5) for x, y in ((15, 28), (31, 18), (50, 14), (69, 18), (85, 28)))
# Each man's solid parts from the back, then the lines engraved on them.
_MEN = {
    "P": (
        (
            "M42 50H58Q58 67 68 78H32Q42 67 42 50Z",
            _ball(50, 32, 12.5),
            "M38 43H62Q67 47 62 51H38Q33 47 38 43Z",
            "M26 89V85Q26 79 32 78H68Q74 79 74 85V89Z",
        ),
        "",
    ),
    "N": (
        (_HEAD, _BASE),
        "M56 27C66 35 69 52 67 71M20 51l1-1" + _ball(34, 33, 1.3),
    ),
    "B": (
        (
            "M41 67H59Q61 74 69 78H31Q39 74 41 67Z",
            "M50 17C62 26 70 36 68 47Q67 55 60 60H40Q33 55 32 47C30 36 38 26 50 17Z",
            _ball(50, 13, 5),
            "M36 60H64Q68 63.5 64 67H36Q32 63.5 36 60Z",
            _BASE,
        ),
        "M50 34V50M43 41H57",
    ),
    "R": (
        (
            "M35 40H65L67 70H33Z",
            "M27 15H37V23H45V15H55V23H63V15H73V32L65 40H35L27 32Z",
            "M33 70H67L72 78H28Z",
            _BASE,
        ),
        "M33 32H67",
    ),
    "Q": (
        ("M31 68L16 30L35 50L32 20L44 47L50 16L56 47L68 20L65 50L84 30L69 68Z", _JEWELS, _BAND,
         _BASE),
        "",
    ),
    "K": (
        (
            "M47 6h6v6h6v6h-6v10h-6v-10h-6v-6h6Z",
            "M50 26C62 26 62 40 50 56C38 40 38 26 50 26Z",
            "M31 68C26 58 15 54 16 43C17 31 38 28 50 48C62 28 83 31 84 43C85 54 74 58 69 68Z",
            _BAND,
            _BASE,
        ),
        "M50 51V61M35 60C31 53 24 50 24 44C26 38 37 38 44 51M65 60C69 53 76 50 76 44"
        "C74 38 63 38 56 51",
    ),
}  # fmt: skip
# Where parts meet, which a dark man's outline cannot show.
_SEAMS = {
    "P": "M35 78H65",
    "N": "M33 78H70",
    "B": "M38 60H62M41 67H59M33 78H67",
    "R": "M38 40H62M36 70H64M31 78H69",
    "Q": "M34 67.5Q50 63 66 67.5M32 78H68",
    "K": "M34 67.5Q50 63 66 67.5M32 78H68",
}


def _carved(kind: str, body: str, outline: str, engraving: str, seams: str = "") -> str:
    parts, lines = _MEN[kind]
    solid = "".join(
        f'<path d="{d}" fill="{body}"/><path d="{d}" fill="url(#c-gloss)" opacity=".6"/>'
        f'<path d="{d}" stroke="{outline}"/>'
        for d in parts
    )
    return (
        '<g transform="translate(-50 -50)" fill="none" stroke-width="2.8" stroke-linecap="round">'
        f'<ellipse cx="51" cy="89" rx="31" ry="4.5" fill="#000" opacity=".2"/>{solid}'
        f'<path d="{lines}{seams}" stroke="{engraving}" stroke-width="2.2"/></g>'
    )


def chessman(it: Print) -> str:
    """The face is one of KQRBNP."""
    if it.colour == "black":
        return _carved(it.face, "#38322f", "#120f0d", "#d9d0c0", _SEAMS[it.face])
    return _carved(it.face, "#fffdf5", "#211b17", "#211b17")


def horse(it: Print) -> str:
    """The face, a letter or a number, is written on its neck."""
    dark = shaded(it.colour, -0.65)
    mark = letters(it.face, 26, legible_on(it.colour), 4, 13)
    return _carved("N", tone(it.colour), dark, dark) + mark
