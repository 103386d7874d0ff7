"""Trained networks as files: the format, its writer and its reader."""

from .file import FORMAT_VERSION, MODEL_FILE, read_model, write_model
from .model import Layer, Model

__all__ = ["FORMAT_VERSION", "MODEL_FILE", "Layer", "Model", "read_model", "write_model"]
