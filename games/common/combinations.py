"""What endgame tables share: a byte for each position, and sets of squares taken in order."""

from ...rules.kit import Record, ctz, i8, kernel


class Byte(Record):
    value: i8


@kernel
def next_combination(squares: int) -> int:
    """The next larger number with as many bits set, which has the next rank (Gosper's hack)."""
    carried = squares + (squares & -squares)
    return carried | (squares ^ carried) >> 2 + ctz(squares)
