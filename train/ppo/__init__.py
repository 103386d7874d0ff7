"""Proximal policy optimisation, for any game."""

from .learner import PPO

LEARNER = PPO
