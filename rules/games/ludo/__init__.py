"""Ludo, as Mensch ärgere Dich nicht plays it: forty squares, none of them safe."""

from ...kit import CHANCE, Kernels, Option, Rules, Sketch
from . import moves, notation, observation, picture, position
from .moves import PASS, Board


class Ludo(Rules[Board]):
    kernels = Kernels(
        legal=moves.legal,
        apply=moves.apply,
        observe=observation.observe,
        chances=moves.chances,
        chance_key=moves.chance_key,
        key=moves.key,
        scores=moves.scores,
    )
    num_actions = moves.NUM_ACTIONS
    seats = range(2, moves.SEATS + 1)
    default_seats = moves.SEATS
    passes = (PASS,)
    scale = 80.0
    options = (
        Option("all_in_yard", False, "All four pieces begin in the yard."),
        Option("three_tries", False, "Three tries for a 6 when no other roll could be played."),
        Option("goal_jumps", True, "Pieces may jump over others in the goal."),
    )
    trials = ({"players": 2, "all_in_yard": True, "three_tries": True, "goal_jumps": False},)
    endings = {moves.ALL_HOME: "all pieces home"}
    typing_help = (
        "Type a piece's letter (a to d, a being your furthest on), its square (12),\n"
        "or the whole move (12-16, 38-h2). After a 6, 'enter' brings one out of the yard."
    )

    def _empty(self) -> Board:
        s = self.blank()
        s.mover = CHANCE
        s.three_tries, s.goal_jumps = self.settings["three_tries"], self.settings["goal_jumps"]
        return s

    def start(self) -> Board:
        s = self._empty()
        for seat in range(self.players):
            s.pieces[seat] = 0 if self.settings["all_in_yard"] else 1
        return s

    def write_position(self, s: Board) -> str:
        return position.write(s)

    def read_position(self, text: str) -> Board:
        return position.read(self._empty(), text)

    def notation(self, s: Board, action: int) -> str:
        return str(action) if s.mover == CHANCE else notation.write(s, action)

    def read(self, s: Board, text: str, language: str) -> list[int]:
        return [notation.read(self, s, text)]

    def sketch(self, s: Board, seat: int) -> Sketch:
        return picture.sketch(s)

    def seat_name(self, seat: int) -> str:
        return notation.colour(self.blank(), seat).title()

    def prompt(self, s: Board) -> str:
        actions = self.machine.actions(s)
        if actions == [PASS]:
            return f"No piece can play the {s.die}: pass"
        choices = " or ".join(notation.with_letter(s, action) for action in reversed(actions))
        return f"Play your {s.die}: {choices}"

    def remark(self, s: Board, action: int, seat: int) -> str:
        name = self.seat_name(s.turn)
        if s.mover == CHANCE:
            return f"{name} rolls {action}"
        if action == PASS:
            return ""
        target = moves.target_of(s, action)
        if (victim := moves.rival_on(s, s.turn, target)) >= 0:
            square = notation.square_name(s, s.turn, target)
            return f"{name} sends {self.seat_name(victim)}'s piece on {square} back to its yard"
        return f"{name} brings a piece home" if action < moves.RING <= target else ""
