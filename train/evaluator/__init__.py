"""Learns the network that `minimax` evaluates with, from its own searches or an engine's."""

from .learner import EvaluatorLearner

LEARNER = EvaluatorLearner
