"""The shading of themes that imitate real things: sunken and raised faces, and pages with a pattern."""

import random

import numpy
from glyph_network.paint import Color
from PIL import Image, ImageFilter

# In pixels, around a thing, for its shadow.
MARGIN = 3


def in_relief(thing: Image.Image, ground: Color, style: random.Random) -> Image.Image:
    """It is lit from above, and has a margin."""
    pixels = numpy.pad(numpy.asarray(thing, numpy.float32) - ground, [(MARGIN, MARGIN)] * 2 + [(0, 0)])
    is_drawn = numpy.abs(pixels).max(2) > 2
    # Its middle may have the ground's colour.
    face = (is_drawn.cumsum(1) > 0) & (is_drawn[:, ::-1].cumsum(1)[:, ::-1] > 0)
    outline = Image.fromarray(numpy.uint8(face * 255))

    def soft(down: int, most_blur: float) -> numpy.ndarray:
        blurred = outline.filter(ImageFilter.GaussianBlur(style.uniform(0.2, most_blur)))
        return numpy.roll(numpy.asarray(blurred) / 255, down, 0)

    def strength(share: float, most: float) -> float:
        return style.uniform(8, most) * (style.random() < share)

    if style.random() < 0.4:
        # Light and shadow take the place of its border.
        inside = numpy.asarray(outline.filter(ImageFilter.MinFilter(3))) > 0
        pixels[~inside] *= style.uniform(0, 0.4)
    way, rows = style.choice([-1, 1]), numpy.linspace(1, -1, len(pixels))[:, None]
    light = face * (way * strength(0.8, 70) * rows + style.choice([-1, 0, 1]) * strength(0.5, 30))
    light += (
        face * way * (strength(0.7, 90) * (1 - soft(style.randint(1, 2), 1.8)) - strength(0.4, 60) * (1 - soft(-1, 1)))
    )
    light -= ~face * way * strength(0.7, 70) * soft(1, 1.4)
    return Image.fromarray(numpy.uint8((pixels + light[..., None] + ground).clip(0, 255)))


def with_pattern(picture: Image.Image, ground: Color, dice: random.Random) -> Image.Image:
    """Where it has the ground's colour: a weave, grain or stripes, and a slope."""
    pixels, numbers = numpy.asarray(picture, numpy.float32), numpy.random.default_rng(dice.getrandbits(32))
    tile = numbers.normal(0, dice.uniform(0, 9), [dice.choice([1, 2, 3, 4, 6, 8, 200]) for _ in range(2)])
    rows, columns = numpy.indices(pixels.shape[:2])
    light = tile[rows % tile.shape[0], columns % tile.shape[1]] + (rows / len(pixels) - 0.5) * dice.uniform(-40, 40)
    is_bare = numpy.abs(pixels - ground).max(2) <= dice.choice([0, 12, 255])
    return Image.fromarray(numpy.uint8((pixels + (light * is_bare)[..., None]).clip(0, 255)))
