"""What a network sees."""

from collections.abc import Callable
from typing import Annotated, Any

from ....rules.jit.bit_planes import write_bits
from ....rules.jit.primitives import reversed_bits
from ....rules.kit import Array, Record, f32, kernel, lsr
from .board import NOT_RUNNING, Board, jumpers
from .grid import Grid


def observer(grid: Grid, plies_to_draw: int) -> Callable[[Board, int, Any], None]:
    """The `observe` kernel for one board. Squares run from the far side to the seat's own."""
    size, squares = grid.size, len(grid.squares)

    class Seen(Record):
        planes: Annotated[Array[f32], 4 * squares]  # my men, my kings, their men, their kings
        my_turn: f32
        can_capture: Annotated[Array[f32], 2]  # I, they
        quiet: f32  # as a share of the limit
        countdown: f32  # 0 until it runs, then rising to 1 at the draw

    @kernel
    def as_seen(pieces: int, seat: int) -> int:
        """Without the bit that is skipped after every two rows."""
        packed = 0
        for pair in range(size // 2):
            packed |= (pieces >> pair * (size + 1) & (1 << size) - 1) << pair * size
        return lsr(reversed_bits(packed), 64 - squares) if seat else packed

    @kernel
    def observe(s: Board, seat: int, out: Seen) -> None:
        for side in range(2):
            pieces = s.pieces[seat ^ side]
            write_bits(out.planes, 2 * side * squares, as_seen(pieces & ~s.kings, seat), squares)
            write_bits(
                out.planes, (2 * side + 1) * squares, as_seen(pieces & s.kings, seat), squares
            )
            out.can_capture[side] = jumpers(s, seat ^ side) != 0
        out.my_turn = s.mover == seat
        out.quiet = s.quiet / plies_to_draw
        out.countdown = 0 if s.countdown == NOT_RUNNING else 1 - s.countdown / plies_to_draw

    return observe
