"""The artwork, by the names that scenes use. All of it is original."""

from collections.abc import Callable

from ...rules.core.scene import Item
from . import beasts, cards, chessmen, dice, men, shapes, sticks, tiles
from .sprite import Sprite

SHAPES: dict[str, Callable[[Item], str]] = {
    "rect": shapes.rect,
    "circle": shapes.circle,
    "path": shapes.path,
    "text": shapes.text,
    "typed": shapes.typed,
    "table": shapes.table,
    "plate": shapes.plate,
    "glow": shapes.glow,
    "group": shapes.group,
}
SPRITES = {
    "chessman": Sprite(chessmen.chessman),
    "horse": Sprite(chessmen.horse, round=True),
    "man": Sprite(men.man, round=True),
    "pawn": Sprite(men.pawn, round=True),
    "wolf": Sprite(beasts.wolf, round=True),
    "lamb": Sprite(beasts.lamb, round=True),
    "marble": Sprite(men.marble, round=True),
    "hole": Sprite(men.hole, round=True),
    "counter": Sprite(men.counter, round=True),
    "chip": Sprite(men.chip, round=True),
    "ball": Sprite(men.ball, round=True),
    "die": Sprite(dice.die),
    "poker_die": Sprite(dice.poker_die),
    "cube": Sprite(dice.cube),
    "cup": Sprite(dice.cup, 100, 110),
    "card": Sprite(cards.card, 100, 140),
    "suit": Sprite(cards.suit),
    "stick": Sprite(sticks.stick, sticks.LENGTH, sticks.WIDTH),
    "domino": Sprite(tiles.domino, 200, 100),
    "tile": Sprite(tiles.tile, 72, 100),
}
