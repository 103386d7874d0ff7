"""Trained networks as files: the format, its writer and reader, and the shipped models."""

from .policy import read_policy, write_policy

__all__ = ["read_policy", "write_policy"]
