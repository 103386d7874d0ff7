"""The court figures and the jester. A half figure stands on y = 0, with its head at y = -31."""

from .paint import COLOURS

_GOLD, _SKIN, _LINE = "#efbf45", "#fbe3c4", "#2a2540"
_OUTLINE = f'stroke="{_LINE}" stroke-width=".8" stroke-linecap="round"'
_FACE = (
    f'<path d="M-8.5-40H8.5V-31Q8-21 0-20Q-8-21-8.5-31Z" fill="{_SKIN}"/>'
    '<path d="M-6.5-35.5q2-1.4 4.2-.2M2.3-35.7q2.2-1.2 4.2.2M.3-33l1.2 4.4h-2" fill="none"/>'
    f'<circle cx="-4" cy="-33" r=".7" fill="{_LINE}"/><circle cx="4.2" cy="-33" r=".7" '
    f'fill="{_LINE}"/>'
)
_SMILE = '<path d="M-2.6-25.4q2.6 1.8 5.2 0" fill="none" stroke="#b3261e" stroke-width="1.2"/>'


def _shape(outline: str, colour: str) -> str:
    return f'<path d="{outline}" fill="{colour}"/>'


def _beads(colour: str, radius: float, *places: tuple[float, float]) -> str:
    return "".join(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>' for x, y in places)


def head(rank: str, colour: str) -> str:
    """The head of J, Q, K or the joker `*`, with a hat in the colour."""
    parts: tuple[str, ...]
    if rank == "K":
        parts = (
            _shape(
                "M-10-41C-15-33-12-28-15-23Q-11-19-7-23H7Q11-19 15-23C12-28 15-33 10-41Z", "#ddd"
            ),
            _FACE,
            _shape("M-8.5-30Q-5-26 0-27.5Q5-26 8.5-30Q9-18 0-12Q-9-18-8.5-30Z", "#eee"),
            '<path d="M-2.5-24.5h5M-3-21l1 4M3-21l-1 4" fill="none"/>',
            _shape("M-10-44Q0-59 10-44Z", colour),
            _shape("M-10-39L-14-53L-6-46L0-55L6-46L14-53L10-39Z", _GOLD),
            _beads(colour, 1.3, (-6, -42), (0, -42), (6, -42)),
        )
    elif rank == "Q":
        parts = (
            _shape(
                "M-9-42C-17-34-11-26-17-17Q-9-13-5-20H5Q9-13 17-17C11-26 17-34 9-42Z", "#c9812f"
            ),
            _FACE + _SMILE,
            _shape("M-9-33Q-3-36 0-40Q3-36 9-33V-42H-9Z", "#c9812f"),
            _shape("M-9-41L-12-50L-5-46L0-53L5-46L12-50L9-41Q0-43-9-41Z", _GOLD),
            _beads("#fff", 1.6, (-12, -51), (0, -54), (12, -51)),
            _beads(colour, 1.4, (0, -45.5)),
        )
    elif rank == "J":
        parts = (
            _shape("M-10-41Q-15-30-12-24Q-8-22-6-25H6Q8-22 12-24Q15-30 10-41Z", "#7a4a22"),
            _FACE + _SMILE,
            _shape("M3-47Q10-58 21-54Q17-46 6-44Z", "#fff"),
            _shape("M-11-40C-21-45-9-53 2-50C12-50 16-44 11-40Z", colour),
            _shape("M-10.5-42H10.5V-38.5H-10.5Z", _GOLD),
        )
    else:
        parts = (
            _shape("M-7-24L-17-15L-7-16L0-9L7-16L17-15L7-24Z", COLOURS["green"]),
            _FACE + _SMILE,
            _shape("M-9-39Q-12-46-19-41Q-17-55-2-45V-39Z", COLOURS["blue"]),
            _shape("M9-39Q12-46 19-41Q17-55 2-45V-39Z", COLOURS["green"]),
            _shape("M-6-39Q-6-52 2-58Q3-49 6-39Z", colour),
            _shape("M-9.5-41H9.5V-38H-9.5Z", _GOLD),
            _beads(_GOLD, 2, (-19, -39), (19, -39), (2.5, -58)),
        )
    return f"<g {_OUTLINE}>{''.join(parts)}</g>"


def half_figure(rank: str, robe: str, lining: str) -> str:
    """A king with his sword, a queen with her flower or a jack with his halberd."""
    if rank == "K":
        held = _shape("M26-16V-49L28.5-55L31-49V-16Z", "#dfe6ee")
        held += _shape("M21-19H36V-16H21Z", _GOLD)
    elif rank == "Q":
        petals = ((28, -40), (32, -37), (30.5, -32.5), (25.5, -32.5), (24, -37))
        held = _shape("M28-12V-32M28-20q7-2 7-8q-7 2-7 8", COLOURS["green"])
        held += _beads(robe, 3, *petals) + _beads(_GOLD, 2, (28, -36))
    else:
        held = _shape("M27.5-10V-50L28.5-56L29.5-50V-10Z", _GOLD)
        held += _shape("M29.5-47Q34-47 37-51Q40-43 37-36Q34-40 29.5-40Z", "#dfe6ee")
    clothes = (
        _shape("M-35 0Q-33-17-8-23H8Q33-17 35 0Z", robe),
        _shape("M-10-22H10L6 0H-6Z", lining),
        _shape("M-10-23L-18-20L-12 0H-6ZM10-23L18-20L12 0H6Z", _GOLD),
        _shape("M-9-23Q0-10 9-23Z", "#fff"),
        _beads(_GOLD, 1.3, (0, -9), (0, -4)),
        f'<path d="M-24-14L-20-1M-29-9L-27-1M22-14L19-1" stroke="{_GOLD}" stroke-dasharray="1 3" '
        'stroke-width="1.8"/>',
    )
    hand = _beads(_SKIN, 3.4, (28.5, -12))
    return f"<g {_OUTLINE}>{''.join(clothes)}{held}{hand}</g>{head(rank, robe)}"
