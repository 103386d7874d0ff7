"""A scene as an array of pixels."""

import importlib.util
import io
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..rules.core.errors import CoffretError
from ..rules.core.scene import Scene
from .svg import Drawing

BACKGROUND = "#2a2420"
LARGEST = 8192
_FONTS = ("Sans", "Sans-Bold", "Sans-Oblique", "Serif", "Serif-Bold", "SansMono", "SansMono-Bold")


def to_pixels(scene: Scene, size: tuple[int, int] = (640, 480)) -> NDArray[np.uint8]:
    """RGB, of shape (height, width, 3). The scene is centred, so all frames have one size."""
    import resvg_py
    from PIL import Image

    width, height = size
    if not (0 < width <= LARGEST and 0 < height <= LARGEST):
        raise CoffretError(f"a picture's width and height run from 1 to {LARGEST}, not {size}")
    drawing = Drawing(scene, live=False)
    scale = min(width / scene.width, height / scene.height)
    w, h = width / scale, height / scale
    svg = drawing.svg(((scene.width - w) / 2, (scene.height - h) / 2, w, h))
    framed = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {w} {h}">{svg}</svg>'
    )
    png = resvg_py.svg_to_bytes(
        svg_string=framed, background=BACKGROUND, skip_system_fonts=True, font_files=_fonts()
    )
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


@cache
def _fonts() -> list[str]:
    """Matplotlib's own, so that pixels are the same on every machine, even one with no fonts."""
    spec = importlib.util.find_spec("matplotlib")
    assert spec and spec.origin
    folder = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return [str(folder / f"DejaVu{name}.ttf") for name in _FONTS]
