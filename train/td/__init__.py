"""TD(λ) on the positions that a turn can reach, for dice and race games."""

from .learner import Td

LEARNER = Td
