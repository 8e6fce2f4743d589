"""Paints the keyboard's focus on a control, in more ways than the toolkits at hand have."""

import random

from glyph_network import paint
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from ..colors import color_at
from .scene import KINDS, MARKS, Part

OVERSAMPLING = 2
# In unscaled pixels.
MARGIN = 14


def give_focus(picture: Image.Image, control: Part, scale: float, dice: random.Random) -> Part:
    margin, unit, kind = round(MARGIN * scale), scale * OVERSAMPLING, KINDS[control.kind]
    width, height = round(control.width), round(control.height)
    corner = (round(control.x - width / 2) - margin, round(control.y - height / 2) - margin)
    size = ((width + 2 * margin) * OVERSAMPLING, (height + 2 * margin) * OVERSAMPLING)
    is_round = kind in ("radio", "switch") and dice.random() < 0.85
    radius = height * OVERSAMPLING / 2 if is_round else dice.choice([0, 2, 4, 6]) * unit

    def filled(growth: float) -> Image.Image:
        inset, mask = margin * OVERSAMPLING - growth * unit, Image.new("L", size)
        edges = (inset, inset, max(size[0] - 1 - inset, inset), max(size[1] - 1 - inset, inset))
        ImageDraw.Draw(mask).rounded_rectangle(edges, max(round(radius + growth * unit), 0) * (radius > 0), 255)
        return mask

    way, opacity = dice.random(), 1.0
    if way < 0.6:
        start, thickness = dice.choice([0, 0, 1, 2, 3] + [-2, -4] * (kind not in MARKS)), dice.choice([1, 2, 2, 3, 4])
        cover = ImageChops.subtract(filled(start + thickness), filled(start))
        opacity = dice.uniform(0.2, 0.6) if thickness > 1 and dice.random() < 0.45 else 1
    elif way < 0.8:
        glow = filled(dice.uniform(0, 2)).filter(ImageFilter.GaussianBlur(dice.uniform(1.5, 4) * unit))
        cover = ImageChops.subtract(glow, filled(-1))
    elif kind in MARKS:
        radius = max(size)
        cover, opacity = ImageChops.subtract(filled(dice.uniform(4, 11)), filled(0)), dice.uniform(0.08, 0.3)
    else:
        cover = ImageChops.subtract(filled(dice.choice([0, 1])), filled(-dice.choice([1, 2])))
    page = color_at(picture, max(corner[0], 0), min(max(corner[1], 0), picture.height - 1))
    color = paint.accent(dice) if dice.random() < 0.7 or way >= 0.6 else paint.ink(dice, page)
    picture.paste(color, corner, cover.reduce(OVERSAMPLING).point(lambda level: round(level * opacity)))
    return control._replace(is_focused=True)
