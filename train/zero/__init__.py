"""AlphaZero-style learning: a network learns what a search over that same network concludes."""

from .learner import Zero

LEARNER = Zero
