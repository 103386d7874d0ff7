"""Learners. Torch, which the `train` extra installs, is imported only once a run begins."""

from .budget import Budget
from .run import Report, train

__all__ = ["Budget", "Report", "train"]
