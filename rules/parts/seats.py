"""Sets of seats as bits, and the fields of a position that list something for each seat."""

from collections.abc import Iterable

from ..kit import BadPosition, Common, kernel, read_number


@kernel
def first_from(s: Common, seats: int, seat: int) -> int:
    """The first of these seats clockwise, starting with `seat` itself. There must be one."""
    seat %= s.players
    while not seats >> seat & 1:
        seat = seat + 1 if seat + 1 < s.players else 0
    return seat


def members(seats: int) -> list[int]:
    return [seat for seat in range(seats.bit_length()) if seats >> seat & 1]


def write_row(entries: Iterable[object]) -> str:
    return ",".join(map(str, entries))


def split_row(text: str, what: str, players: int) -> list[str]:
    entries = text.split(",")
    if len(entries) != players:
        raise BadPosition(f"{what} needs an entry for each of the {players} players, with commas")
    return entries


def read_row(text: str, what: str, players: int, most: int) -> list[int]:
    return [read_number(entry, what, 0, most) for entry in split_row(text, what, players)]


def write_seats(seats: int) -> str:
    return write_row(seat + 1 for seat in members(seats))


def read_seats(text: str, what: str, players: int) -> int:
    named = {read_number(entry, f"a player in {what}", 1, players) for entry in text.split(",")}
    return sum(1 << number - 1 for number in named)
