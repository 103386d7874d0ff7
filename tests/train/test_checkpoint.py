import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

from coffret.rules import CoffretError
from coffret.train import checkpoint, train
from coffret.train.checkpoint import read_checkpoint, write_checkpoint

SAMPLE = Path(__file__).with_name("checkpoint-v1.safetensors")
SETTINGS = {"games": 2, "horizon": 8, "hidden": 2, "evaluation.games": 0, "shortlist": False}


def test_state_comes_back_as_it_was(tmp_path):
    plain = {0: (1.5, None, [True, "list"]), "big": 2**127, "bytes": b"ab", "none": b"", "no": {}}
    arrays = {"step": torch.tensor(3.0), "strided": np.arange(6).reshape(2, 3).T}
    write_checkpoint(plain | arrays, tmp_path / "file")
    state = read_checkpoint(tmp_path / "file")
    assert torch.equal(state.pop("step"), arrays["step"])
    assert np.array_equal(state.pop("strided"), arrays["strided"]) and state == plain


def test_the_committed_sample_of_version_1_still_resumes(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "checkpoint.safetensors")
    assert read_checkpoint(SAMPLE)["counts"][0] == 32
    assert train("421", tmp_path, steps=33, settings=SETTINGS, progress=False).steps == 48


@pytest.mark.parametrize("damage", [lambda b: b[:-9], lambda b: b[:-1] + bytes([b[-1] ^ 1])])
def test_a_damaged_checkpoint_is_refused_by_name(tmp_path, damage):
    (tmp_path / "checkpoint.safetensors").write_bytes(damage(SAMPLE.read_bytes()))
    with pytest.raises(CoffretError, match=r"checkpoint.safetensors': it is corrupt"):
        train("421", tmp_path, settings=SETTINGS)


def test_a_newer_format_asks_for_an_upgrade(monkeypatch):
    monkeypatch.setattr(checkpoint, "VERSION", 0)
    with pytest.raises(CoffretError, match="upgrade"):
        read_checkpoint(SAMPLE)
