"""Each game's picture for the box. They are drawn beforehand, so that nothing need be compiled."""

from pathlib import Path

from ..rules import catalogue

FOLDER = Path(__file__).with_name("covers")


def cover(game: str, language: str = "en") -> str | None:
    """The SVG of a built-in game in mid-play, by its id; None for any other."""
    if game not in catalogue():
        return None
    # There is a French one only where it differs.
    names = [f"{game}.fr.svg"] * (language == "fr") + [f"{game}.svg"]
    found = next((FOLDER / name for name in names if (FOLDER / name).is_file()), None)
    return found.read_text("utf-8") if found else None
