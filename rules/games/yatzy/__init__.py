"""Yatzy, the Scandinavian game of five dice and fifteen boxes."""

from ...kit import CHANCE, IllegalMove, Kernels, Option, Rules, Sketch, quoted
from ...parts.dice import DICE, SIZE, read_hand, together, write_hand
from . import boxes, moves, notation, picture, position
from .moves import FILL, THROWS, Pad


class Yatzy(Rules[Pad]):
    kernels = Kernels(
        legal=moves.legal,
        apply=moves.apply,
        observe=moves.observe,
        chances=moves.chances,
        chance_key=moves.chance_key,
        scores=moves.scores,
    )
    num_actions = moves.NUM_ACTIONS
    seats = range(1, moves.SEATS + 1)
    scale = float(boxes.MAXIMUM)
    options = (Option("forced", False, "Fill the boxes in order; the bonus then needs 42."),)
    endings = {moves.SHEETS_FULL: "all boxes filled"}
    typing_help = (
        "Name dice by their faces: 'keep 3 3 5' (or k335) throws the others again,\n"
        "'reroll 1 2' (or r12) throws just those, and 'roll' throws all five.\n"
        "Fill a box with its name, in English or French (full house, brelan),\n"
        "or with the short name beside it on the sheet (fh, 3k, 6s)."
    )

    def start(self) -> Pad:
        s = self.blank()
        s.mover, s.forced = CHANCE, self.settings["forced"]
        return s

    def write_position(self, s: Pad) -> str:
        return position.write(s)

    def read_position(self, text: str) -> Pad:
        return position.read(self.start(), text)

    def notation(self, s: Pad, action: int) -> str:
        return write_hand(action) if s.mover == CHANCE else notation.write(action)

    def read(self, s: Pad, text: str, language: str) -> list[int]:
        return [notation.read(s, text)]

    def read_chance(self, s: Pad, text: str) -> int:
        hand, thrown = read_hand(text), DICE - SIZE[s.dice]
        if hand is None or SIZE[hand] != thrown:
            raise IllegalMove(f"{quoted(text)} is not this throw: give {thrown} of the faces 1-6")
        return hand

    def sketch(self, s: Pad, seat: int) -> Sketch:
        return picture.sketch(s)

    def prompt(self, s: Pad) -> str:
        if s.throws == THROWS:
            return "Fill a box"
        left = "two throws" if s.throws == 1 else "one throw"
        return f"Keep some dice ({left} left), or fill a box"

    def remark(self, s: Pad, action: int, seat: int) -> str:
        name = self.seat_name(s.turn)
        if s.mover == CHANCE:
            making = f", making {write_hand(together(s.dice, action))}" if s.dice else ""
            return f"{name} throws {write_hand(action)}{making}"
        if action < FILL:
            return ""
        box, sheet = action - FILL, self.machine.after(s, action).sheets[s.turn]
        bonus = sheet.total - s.sheets[s.turn].total - sheet.points[box]
        earned = f" and the bonus of {bonus}" if bonus else ""
        return (
            f"{name} scores {sheet.points[box]} in {boxes.NAMES[box]}{earned}: {sheet.total} in all"
        )
