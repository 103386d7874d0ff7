"""Learners. Torch, which the `train` extra installs, is imported only once a run begins."""

from .run import Report, train

__all__ = ["Report", "train"]
