"""Charts small enough for a table's cell, drawn by the style sheet."""

import math
from collections.abc import Iterable

from .markup import Html, tag

TICKS = 5  # at most, within the data


class Axis:
    """A scale with round ticks that covers some values."""

    def __init__(self, values: Iterable[float], mark: float | None = None) -> None:
        """`mark` is a value to show and to stress, such as zero."""
        spread = [*values, *([] if mark is None else [mark])] or [0.0]
        low, high, self._mark = min(spread), max(spread), mark
        span = high - low or max(abs(high), 1.0)
        unit = 10.0 ** math.floor(math.log10(span / TICKS))
        step = next(unit * size for size in (1, 2, 5, 10) if unit * size * TICKS >= span)
        self._low, self._high = low - span / 8, high + span / 8
        slack = span / 20  # a label nearer the edge would touch the next column's
        steps = range(math.ceil((low - slack) / step), math.floor((high + slack) / step) + 1)
        self._ticks = [round(step * each, 9) + 0.0 for each in steps]

    def heading(self) -> Html:
        labels = (self._at("span", tick, f"{tick:g}".replace("-", "−")) for tick in self._ticks)
        return tag("th.plot", tag("div.axis", *labels))

    def interval(self, value: float | None, margin: float | None) -> Html:
        """A dot with its error bar, over the grid."""
        parts = [
            self._at("i.zero" if each == self._mark else "i.grid", each) for each in self._ticks
        ]
        if value is not None and margin:
            left, right = self._share(value - margin), self._share(value + margin)
            parts.append(tag("i.whisker", style=f"left:{left:.2%};width:{right - left:.2%}"))
        if value is not None:
            parts.append(self._at("i.dot", value))
        return tag("td.plot", *parts)

    def _share(self, value: float) -> float:
        return (value - self._low) / (self._high - self._low)

    def _at(self, name: str, value: float, text: str = "") -> Html:
        return tag(name, text, style=f"left:{self._share(value):.2%}")


def bar(share: float) -> Html:
    return tag("td.bar", tag("i", style=f"width:{share:.1%}"))


def heat(share: float, text: str, title: str) -> Html:
    """Blue above one half and orange below, which colour-blind readers can tell apart."""
    strength = abs(2 * share - 1)
    name = f"td.{'ahead' if share >= 0.5 else 'behind'}{'.deep' * (strength > 0.7)}"
    return tag(name, text, style=f"--heat:{strength:.0%}", title=title)
