"""Trained networks as files: the format, its writer and its reader."""

from .file import read_model, write_model
from .model import Layer, Model

__all__ = ["Layer", "Model", "read_model", "write_model"]
