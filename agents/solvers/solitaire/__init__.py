"""Solves peg solitaire, or proves that it cannot be done."""

from .agent import SolitaireSolver

__all__ = ["SolitaireSolver"]
