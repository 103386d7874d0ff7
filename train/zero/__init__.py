"""AlphaZero-style learning: a network learns what a search over that same network concludes."""

from .learning import Zero as LEARNER

__all__ = ["LEARNER"]
