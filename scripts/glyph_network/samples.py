"""Labelled patches: icons, toggles, and what a screen shows besides."""

import random
import string
from collections.abc import Callable

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from . import paint, toggles
from .drawings import CONCEPTS, UNKNOWN
from .paint import Color, mix

TEXT, CLUTTER = "text", "clutter"
TOGGLES: dict[str, Callable[[random.Random, Color, str], Image.Image]] = {
    "checkbox off": toggles.checkbox,
    "checkbox on": toggles.checkbox,
    "checkbox mixed": toggles.checkbox,
    "radio off": toggles.radio,
    "radio on": toggles.radio,
    "switch left": toggles.switch,
    "switch right": toggles.switch,
}
# With how many icons' worth of samples each gets.
WEIGHTS = (
    {TEXT: 9, CLUTTER: 15, UNKNOWN: 14}
    | {name: 9 if "switch" in name else 6 for name in TOGGLES}
    | dict.fromkeys(CONCEPTS["icons"], 1)
)
CLASSES = list(WEIGHTS)
MIRRORED = {name.strip() for name in CONCEPTS["mirrored"].split(",")}
TURNED = ("settings", "fan", "snowflake", "sun", "refresh", "key", "link", "attachment")
MARKS = ("up", "down", "up down", "back", "forward", "plus", "minus", "close")
# Alone, these cannot be told from a ring, a cross, a bar or an arrow.
SHAPELY = "OoXxIliVv.:°"


class Sampler:
    def __init__(self, masks: dict[str, list[Image.Image]], chance: random.Random) -> None:
        self.masks, self.chance = masks, chance

    def draw(self, name: str, ground: Color) -> Image.Image:
        if name in TOGGLES:
            picture = TOGGLES[name](self.chance, ground, name.split()[1])
            return toggles.with_halo(picture, ground, self.chance) if self.chance.random() < 0.15 else picture
        if name == CLUTTER:
            return self.chance.choice([self.button, self.button, self.pair, self.stack, self.strokes])(ground)
        mask = (
            self.text()
            if name == TEXT
            else self.icon(name, self.chance.choice([10, 12, 14, 16, 18, 20, 24, 28, 36, 48]))
        )
        return self.painted(mask, ground)

    def painted(self, mask: Image.Image, ground: Color) -> Image.Image:
        picture = Image.new("RGB", mask.size, ground)
        picture.paste(paint.ink(self.chance, ground), mask=mask)
        return picture

    def icon(self, name: str, side: int) -> Image.Image:
        chance = self.chance
        mask = chance.choice(self.masks[name])
        # Some drawings have too much detail for a few pixels.
        side = side if name in MARKS else max(side, 13)
        if name in MIRRORED | {UNKNOWN} and chance.random() < 0.3:
            mask = ImageOps.mirror(mask)
        if name in TURNED and chance.random() < 0.3:
            mask = mask.rotate(chance.uniform(-45, 45), Image.Resampling.BILINEAR, expand=True)
        elif chance.random() < 0.3:
            mask = mask.rotate(chance.uniform(-4, 4), Image.Resampling.BILINEAR, expand=True)
        if chance.random() < 0.45:
            # Bolder or thinner strokes.
            middle = chance.uniform(50, 185)
            levels = [min(255, max(0, round(128 + 4 * (level - middle)))) * (level > 8) for level in range(256)]
            bent = ImageOps.expand(mask, 5).filter(ImageFilter.BoxBlur(chance.uniform(1.5, 3))).point(levels)
            mask = bent if bent.getextrema()[1] == 255 else mask
        if side >= 18 and name not in MARKS and chance.random() < 0.12:
            mask = self.outlined(mask)
        if chance.random() < 0.5:
            mask = self.warped(mask)
        mask = mask.crop(mask.getbbox())
        width, height = mask.width * chance.uniform(0.86, 1.16), mask.height
        scale = side / max(width, height)
        return mask.resize((max(2, round(width * scale)), max(2, round(height * scale))), Image.Resampling.BOX)

    def outlined(self, mask: Image.Image) -> Image.Image:
        """A solid drawing as a set of line icons would have it. Thin strokes stay as they are."""
        padded = ImageOps.expand(mask, 8)
        core = padded.filter(ImageFilter.BoxBlur(self.chance.uniform(5, 8))).point([0] * 250 + [255] * 6)
        return ImageChops.subtract(padded, core)

    def warped(self, mask: Image.Image) -> Image.Image:
        """With other proportions between its parts: a point in its middle is moved, and its edges stay."""
        width, height = mask.size
        x, y = (round(length * self.chance.uniform(0.3, 0.7)) for length in mask.size)
        u, v = (at + length * self.chance.uniform(-0.07, 0.07) for at, length in ((x, width), (y, height)))
        mesh = [
            ((left, top, right, bottom), (x0, y0, x0, y1, x1, y1, x1, y0))
            for left, right, x0, x1 in ((0, x, 0, u), (x, width, u, width))
            for top, bottom, y0, y1 in ((0, y, 0, v), (y, height, v, height))
            if right > left and bottom > top
        ]
        warped = mask.transform(mask.size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)
        return warped if warped.getbbox() else mask

    def text(self, lengths: tuple[int, ...] = (1, 1, 2, 2, 3)) -> Image.Image:
        chance = self.chance
        letters = chance.choice([string.ascii_letters, string.ascii_uppercase, string.digits, string.digits + "%°C.:"])
        text = "".join(chance.choices(letters, k=chance.choice(lengths)))
        font = paint.load_font(chance.choice(paint.FONTS), chance.choice([11, 13, 15, 18, 24, 32, 44]))
        mask = Image.new("L", (260, 70))
        ImageDraw.Draw(mask).text((6, 4), "0" if len(text) == 1 and text in SHAPELY else text, 255, font)
        return mask.crop(mask.getbbox())

    def button(self, ground: Color) -> Image.Image:
        """What is in it is looked at by itself."""
        chance = self.chance
        is_text = chance.random() < 0.5
        inner = (
            self.text((1, 2, 3, 4, 5))
            if is_text
            else self.icon(chance.choice(list(self.masks)), chance.randint(10, 24))
        )
        height = round((inner.height if is_text else max(inner.size)) * chance.uniform(1.7, 3.2)) + 2
        width = max(inner.width + 8, round(height * chance.choice([1, 1, 1.2, 1.5, 2, 2.6])))
        canvas, (fill, border) = toggles.Canvas(width, height, ground), toggles.plain_look(chance, ground)
        if chance.random() < 0.3:
            fill = border = paint.accent(chance)
        canvas.box((0, 0, width, height), chance.choice([0, 3, 5, min(width, height) / 2]), fill, border)
        picture = canvas.done()
        if width < 1.4 * height or chance.random() < 0.85:
            picture.paste(paint.ink(chance, fill), ((width - inner.width) // 2, (height - inner.height) // 2), inner)
        return picture

    def pair(self, ground: Color) -> Image.Image:
        """Neighbours that were taken for the parts of one thing."""
        chance = self.chance
        side, names = chance.randint(14, 24), chance.choice([list(self.masks), list(TOGGLES)])
        parts = [
            ImageOps.contain(self.draw(chance.choice(names), ground), (side, side)) for _ in range(chance.randint(2, 3))
        ]
        pitch, is_row = round(side * chance.uniform(1.15, 1.6)), chance.random() < 0.5
        length = pitch * (len(parts) - 1) + side
        picture = Image.new("RGB", (length, side) if is_row else (side, length), ground)
        for index, part in enumerate(parts):
            picture.paste(part, (index * pitch, 0) if is_row else (0, index * pitch))
        return picture

    def stack(self, ground: Color) -> Image.Image:
        """A column of toggles that stand close."""
        chance = self.chance
        kind, seed = chance.choice(["checkbox", "radio", "switch"]), chance.random()
        names = chance.choices([name for name in TOGGLES if name.startswith(kind)], k=chance.randint(2, 4))
        parts = [TOGGLES[name](random.Random(seed), ground, name.split()[1]) for name in names]
        pitch = round(parts[0].height * chance.uniform(1.1, 1.6))
        picture = Image.new("RGB", (parts[0].width, pitch * (len(parts) - 1) + parts[0].height), ground)
        for index, part in enumerate(parts):
            picture.paste(part.resize(parts[0].size), (0, index * pitch))
        return picture

    def strokes(self, ground: Color) -> Image.Image:
        """Corners, ticks and pieces of curves."""
        chance = self.chance
        width, height = chance.randint(8, 40), chance.randint(8, 40)
        canvas = toggles.Canvas(width, height, ground)
        color = mix(ground, paint.ink(chance, ground), chance.uniform(0.3, 1))
        if chance.random() < 0.3:
            corners = [(0.5, 0.5), (width - 0.5, 0.5), (width - 0.5, height - 0.5), (0.5, height - 0.5)] * 2
            start = chance.randrange(4)
            canvas.line(corners[start : start + 3], color, chance.uniform(1, 2))
        else:
            for _ in range(chance.choice([1, 1, 3, 4, 6])):
                ends = [(chance.uniform(0, width), 0.0), (chance.uniform(0, width), chance.uniform(0.7, 1) * height)]
                canvas.line(ends, color, chance.uniform(1, 3))
        return canvas.done()
