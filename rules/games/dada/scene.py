"""The track round four stables, and the numbered staircases that meet in the centre."""

from ...kit import Item
from ...parts.props import text
from ...parts.race.board import Race
from ...parts.race.scene import TINTS, Cross, Point
from ...parts.race.track import COLOURS, arm_of
from .moves import ARM, FOOT, HOME, RING, STEPS, Board

STRAW, STALL = "#f6e7b9", 1.3


class DadaCross(Cross):
    art, paper = "horse", "#f7eed6"
    yard_at, die_at, plate_at = (4.55, 4.4), (2.6, 2.55), (5.3, 2.55)
    yard_size, die_size, plate_width, piece_size = (5.4, 1.7), 1.35, 3.8, 1.3

    def stall(self, arm: int, piece: int) -> Point:
        across, down = self.yard_at
        return self.in_corner(arm, across + STALL * (piece - (self.s.horses - 1) / 2), down)

    def squares(self, s: Board, seat: int) -> list[int]:
        return [HOME] * s.home[seat] + super().squares(s, seat)

    def note(self, seat: int) -> str:
        return f"{self.s.home[seat]} of {self.s.to_win} home"

    def way(self, s: Race, origin: int, target: int) -> list[int]:
        if origin >= FOOT:
            return [target]
        furthest = (origin + target + s.die) // 2
        return [*range(origin + 1, furthest + 1), *range(furthest - 1, target - 1, -1)]

    def piece(self, seat: int, number: int, square: int) -> Item:
        horse, arm = super().piece(seat, number, square), arm_of(self.s, seat)
        if square != HOME:
            return horse
        # The centre is one square for everyone, so the winners parade in their own corner.
        x, y = self.in_corner(arm, 2.3 + 0.85 * number, 6.45)
        medal = Item("counter", 0.2 * self.cell, 0.35 * self.cell, 0.6 * self.cell, 0, "★", "gold")
        return horse._replace(x=x, y=y, w=1.05 * self.cell, parts=(medal,))

    def paint(self, arm: int) -> list[Item]:
        cell, paint, tint = self.cell, COLOURS[arm], TINTS[arm]
        middle, half = self.side / 2, round(cell / 2, 1)
        disc = Item("circle", w=0.9 * cell, colour=tint, edge=paint, line=cell / 16)
        track = [self.at(arm, square) for square in (FOOT, *range(ARM - 1))]
        corner = f"M0 0L{-half} {-half}V{half}Z"
        return [
            *self._stable(arm),
            *(disc._replace(x=x, y=y) for x, y in track),
            disc._replace(x=track[1][0], y=track[1][1], colour=paint, edge="ink"),
            self.arrow(arm, 0, "ink" if paint == "yellow" else "paper"),
            self.arrow(arm, FOOT, paint),
            *(self._step(arm, step) for step in range(STEPS)),
            Item("path", middle, middle, face=corner, colour=paint, angle=90 * arm),
            Item("counter", middle, middle, 0.8 * cell, face="★", colour="gold"),
        ]

    def _stable(self, arm: int) -> list[Item]:
        cell, paint = self.cell, COLOURS[arm]
        w, h = (cell * size for size in self.yard_size)
        stable = Item("rect", *self.in_corner(arm, 4.55, 4.55), 5.85 * cell, 5.85 * cell)
        emblem = Item("horse", *self.in_corner(arm, 6.4, 6.35), 1.9 * cell, colour="white")
        rails = "".join(
            f"M{STALL * cell * (i - self.s.horses / 2):.1f} {-h / 2:.1f}v{h:.1f}"
            for i in range(self.s.horses + 1)
        )
        straw = self.in_corner(arm, *self.yard_at)
        return [
            stable._replace(colour=paint, radius=cell / 3, style="lamp"),
            emblem,
            Item("rect", *straw, w, h, colour=STRAW, edge="brown", line=cell / 12, radius=4),
            Item("path", *straw, face=rails, edge="brown", line=cell / 12),
        ]

    def _step(self, arm: int, step: int) -> Item:
        size, paint = 0.94 * self.cell, COLOURS[arm]
        ink = "ink" if paint == "yellow" else "paper"
        number = text(step + 1, 0, 0, 0.6 * self.cell, ink, style="bold")
        place = self.at(arm, RING + step)
        return Item("rect", *place, size, size, colour=paint, radius=size / 8, parts=(number,))
