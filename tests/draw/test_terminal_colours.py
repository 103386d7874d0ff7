from itertools import product
from typing import get_args

import pytest
from rich.console import Console

from coffret.draw.terminal import coloured
from coffret.rules.kit import Ink, Paper, Sketch, Span

TERMINALS = [((0, 0, 0), (220, 220, 220)), ((30, 30, 30), (200, 200, 200)), ((255,) * 3, (0,) * 3)]


def luminance(colour):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def look(ink, paper, background, foreground):
    sketch = Sketch()
    sketch.line(Span("x", ink, paper))
    style = coloured(sketch).get_style_at_offset(Console(), 0)
    return (
        style.color.get_truecolor() if style.color else foreground,
        style.bgcolor.get_truecolor() if style.bgcolor else background,
    )


@pytest.mark.parametrize("paper", get_args(Paper))
def test_every_ink_is_legible_on_every_paper_and_terminal(paper):
    for ink, terminal in product(get_args(Ink), TERMINALS):
        low, high = sorted(map(luminance, look(ink, paper, *terminal)))
        assert (high + 0.05) / (low + 0.05) >= 3, (ink, terminal)


@pytest.mark.parametrize("paper", get_args(Paper))
def test_the_sides_colours_stay_apart(paper):
    inks = ["white", "black", "red", "blue", "green", "yellow", "purple", "cyan"]
    white, black, *others = (look(ink, paper, *TERMINALS[0])[0] for ink in inks)
    assert luminance(white) > luminance(black)
    assert len({white, black, *others}) == len(inks)


def test_the_characters_are_kept_and_never_read_as_markup():
    sketch = Sketch()
    sketch.put(0, 2, "[red]", "red", "card")
    sketch.put(2, 0, ":smile:")
    assert coloured(sketch).plain == str(sketch) == "  [red]\n\n:smile:"
