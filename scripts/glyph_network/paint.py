"""Colours and fonts at random, and the patch that the network sees."""

import functools
import io
import random
from pathlib import Path

import numpy
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageFont

Color = tuple[int, int, int]
PATCH_SIDE = 32
MIN_CONTRAST = 24
# Of the packages that scripts/install-packages.sh names.
FONT_FOLDERS = ["dejavu", "roboto/unhinted/RobotoTTF", "liberation2", "open-sans"]
FONTS = sorted(file for name in FONT_FOLDERS for file in Path("/usr/share/fonts/truetype", name).glob("*.ttf"))
BOLD_FONTS = [file for file in FONTS if file.stem.endswith("Bold") and "Serif" not in file.stem]


@functools.cache
def load_font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)


def bold_font(chance: random.Random, size: int) -> ImageFont.FreeTypeFont:
    return load_font(chance.choice(BOLD_FONTS), size)


def distance(a: Color, b: Color) -> int:
    return max(abs(ours - theirs) for ours, theirs in zip(a, b))


def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (round(ours + (theirs - ours) * share) for ours, theirs in zip(a, b))
    return red, green, blue


def accent(chance: random.Random) -> Color:
    red, green, blue = chance.sample([chance.randint(0, 90), chance.randint(0, 255), chance.randint(150, 255)], 3)
    return red, green, blue


def ground(chance: random.Random) -> Color:
    level = chance.choice([chance.randint(0, 70), chance.randint(215, 255), chance.randint(0, 255)])
    return mix((level, level, level), accent(chance), chance.choice([0, 0, 0, 0.1, 0.1, 0.8]))


def ink(chance: random.Random, on: Color) -> Color:
    while True:
        level = chance.choice([0, 255, chance.randint(0, 255)])
        color = accent(chance) if chance.random() < 0.35 else (level, level, level)
        if distance(color, on) >= 70:
            return color


def patch(thing: Image.Image, on: Color, chance: random.Random) -> NDArray[numpy.int8]:
    """As `patch` in crates/vision/src/glyph/network.rs makes it, of a box that is a little off, through a grabber."""
    side = round(max(thing.size) * chance.uniform(1.08, 1.24)) + chance.randint(0, 1)
    square = Image.new("RGB", (side, side), on)
    x, y = (round((side - length) / 2 + chance.gauss(0, 0.012 * side + 0.2)) for length in thing.size)
    square.paste(thing, (x, y))
    if chance.random() < 0.1:
        square = square.filter(ImageFilter.GaussianBlur(chance.uniform(0.3, 0.8)))
    if chance.random() < 0.12:
        encoded = io.BytesIO()
        square.save(encoded, "JPEG", quality=chance.randint(60, 95))
        square = Image.open(encoded)
    small = square.resize((PATCH_SIDE, PATCH_SIDE), Image.Resampling.BILINEAR)
    offsets = numpy.asarray(small, numpy.float32) - numpy.float32(on)
    strength = numpy.abs(offsets).max(2)
    planes = numpy.stack([strength, offsets.mean(2)]) / max(strength.max(), MIN_CONTRAST)
    # The root keeps a faint outline visible beside a strong mark.
    levels: NDArray[numpy.int8] = (numpy.sign(planes) * numpy.sqrt(numpy.abs(planes)) * 127).astype(numpy.int8)
    return levels
