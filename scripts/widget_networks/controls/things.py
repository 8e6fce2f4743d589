"""Controls in made-up themes, and the things that only look like them. One `theme` draws its things alike."""

import random
import string

from glyph_network import paint, toggles
from glyph_network.paint import Color, mix
from glyph_network.samples import Sampler
from PIL import Image, ImageDraw

from ..colors import color_at
from .scene import END_WIDTH, KINDS, STATES, Part

# Each of these is drawn as a mark in some theme.
AMBIGUOUS_ICONS = ("check", "stop", "minus", "close")
ROUND_ICONS = (
    "clock",
    "info",
    "help",
    "power",
    "globe",
    "settings",
    "sun",
    "eye",
    "camera",
    "compass",
    "forward",
    "play",
)
ROUND_WORDS = ("On", "Off", "OK", "O", "0", "00", "10", "Oil", "OFF", "ON", "D", "CO", "80", "°C", "Go", "No")

# Its picture, and what it is. A decoy is nothing.
Thing = tuple[Image.Image, Part | None]


def word(dice: random.Random) -> str:
    letters = "".join(dice.choices(string.ascii_lowercase + "aeiou oo", k=dice.randint(2, 14))).strip()
    return dice.choice(string.ascii_uppercase + "OODCQ") + (letters.upper() if dice.random() < 0.1 else letters)


def _arrow(canvas: toggles.Canvas, x: float, y: float, reach: float, ink: Color, is_solid: bool) -> None:
    """It points up if its reach is negative."""
    points = [(x - reach, y - reach / 2), (x, y + reach / 2), (x + reach, y - reach / 2)]
    if is_solid:
        canvas.draw.polygon([tuple(toggles.OVERSAMPLING * own for own in point) for point in points], ink)
    else:
        canvas.line(points, ink, max(1.2, abs(reach) / 3))


class Things:
    def __init__(self, icons: dict[str, list[Image.Image]], dice: random.Random) -> None:
        self.dice = dice
        self.glyphs = Sampler({name: own for name, own in icons.items() if name not in AMBIGUOUS_ICONS}, dice)

    def mark(self, kind: str, theme: float, ground: Color) -> Thing:
        dice = self.dice
        state, style = dice.choice(STATES if dice.random() < 0.4 else STATES[:2]), random.Random(theme)
        if kind == "switch" and state == "mixed":
            picture = toggles.switch(style, ground, dice.choice(["left", "right"]), dice.uniform(0.33, 0.5))
        elif kind == "switch":
            picture = toggles.switch(style, ground, "right" if state == "on" else "left")
        elif state == "mixed" and dice.random() < 0.4:
            picture = self._with_letter(toggles.checkbox(style, ground, "off", kind == "radio"))
        elif kind == "radio" and state != "mixed":
            picture = toggles.radio(style, ground, state)
        else:
            picture = toggles.checkbox(style, ground, state, kind == "radio" or theme < 0.1 and state != "off")
        mark = Part(0, 0, picture.width, picture.height, KINDS.index(kind), STATES.index(state))
        # A plain patch of colour is "on" in some themes, and a lamp in others.
        middle = color_at(picture, picture.width // 2, picture.height // 2)
        is_patch = kind != "switch" and state == "off" and paint.distance(middle, ground) >= 90
        return picture, mark.place() if is_patch else mark

    def _with_letter(self, mark: Image.Image) -> Image.Image:
        """It is neither on nor off."""
        dice, middle = self.dice, (mark.width // 2, mark.height // 2)
        font = paint.load_font(dice.choice(paint.FONTS), round(mark.height * dice.uniform(0.65, 0.9)))
        sign, ink = dice.choice("???!!iAEFPRST2357#"), paint.ink(dice, color_at(mark, *middle))
        ImageDraw.Draw(mark).text(middle, sign, ink, font, "mm")
        return mark

    def box(self, kind: str, theme: float, ground: Color) -> Thing:
        """A short one, with its value at one end and an arrow at the other, looks like a switch."""
        dice, style = self.dice, random.Random(theme)
        height, (fill, border) = style.randint(20, 46), toggles.plain_look(style, ground)
        font = paint.load_font(style.choice(paint.FONTS), style.randint(12, 16))
        is_number = kind == "spinbox" or dice.random() < 0.3
        text = str(dice.choice([0, dice.randrange(200)])) if is_number else word(dice)[: dice.randint(2, 9)]
        room = {"button": 12, "field": 16, "dropdown": 36, "spinbox": 36}[kind] + dice.choice([0, 8, 16, 30, 70])
        width, radius = round(font.getlength(text)) + room, style.choice([0, 2, 4, 6, 9, height / 2])
        if kind == "button" and dice.random() < 0.4:
            fill, border = dice.choice([(own := paint.accent(dice), own), (ground, own)])
        canvas, ink = toggles.Canvas(width, height, ground), paint.ink(style, fill)
        is_underlined = kind != "button" and style.random() < 0.2
        canvas.box((0, 0, width, height), 0 if is_underlined else radius, fill, fill if is_underlined else border)
        if is_underlined:
            canvas.box((0, height - style.randint(1, 2), width, height), 0, ink, ink)
        if style.random() < 0.2:
            canvas.shade(ground, style.uniform(0.03, 0.15))
        x, y, reach = width - style.uniform(8, 18), height / 2, style.uniform(3, 6.5)
        is_solid, has_cell = style.random() < 0.45, style.random() < 0.3
        if has_cell and kind in ("dropdown", "spinbox"):
            canvas.box((2 * x - width, 0, width, height), min(radius, 4), mix(fill, ink, style.uniform(0, 0.3)), border)
        if kind == "dropdown":
            _arrow(canvas, x, y, reach, ink, is_solid)
        elif kind == "spinbox":
            for way in (-1, 1):
                _arrow(canvas, x, y + way * height * (0.25 if has_cell else 0.17), way * min(reach, 4), ink, is_solid)
            if has_cell:
                canvas.line([(2 * x - width, y), (width, y)], border, 1)
        picture = canvas.done()
        x, anchor = (width / 2, "mm") if kind == "button" else (style.uniform(4, 8), "lm")
        ImageDraw.Draw(picture).text((x, y), text * (kind != "field" or dice.random() < 0.85), ink, font, anchor)
        box = Part(0, 0, width, height, KINDS.index(kind))
        # A text that fills its box may be a button's or a field's.
        return picture, box.place() if kind == "field" and room < 30 else box

    def lamp(self, theme: float, ground: Color) -> Thing:
        style = random.Random(theme)
        side, color = style.randint(8, 26), paint.accent(self.dice)
        canvas = toggles.Canvas(side, side, ground)
        canvas.box((0, 0, side, side), side * style.choice([0.5, 0.5, 0.15, 0]), color, mix(color, ground, 0.2))
        return canvas.done(), None

    def slider(self, theme: float, ground: Color) -> Thing:
        style, width = random.Random(theme), self.dice.randint(110, 200)
        side, color = style.randint(10, 26), paint.accent(style)
        thick = style.choice([2, 4, 6, side / 2, side])
        canvas, knob = (
            toggles.Canvas(width, side, ground),
            self.dice.choice([0, 1, self.dice.random()]) * (width - side),
        )
        track, (fill, border) = mix(ground, paint.ink(style, ground), 0.3), toggles.plain_look(style, ground)
        canvas.box((0, (side - thick) / 2, width, (side + thick) / 2), thick / 2, track, track)
        canvas.box((0, (side - thick) / 2, knob + side / 2, (side + thick) / 2), thick / 2, color, color)
        fill, border = style.choice([(fill, border), (fill, color), (color, color)])
        canvas.box(
            (knob, 0, knob + side, side), side * style.choice([0.5, 0.5, 0.2]), fill, border, style.randint(1, 3)
        )
        return canvas.done(), None

    def lettering(self, theme: float, ground: Color) -> Thing:
        style, text = random.Random(theme), self.dice.choice([*ROUND_WORDS, word(self.dice)])
        font = paint.load_font(style.choice(paint.FONTS), style.choice([13, 15, 18, 22, 28, 36, 48]))
        mask = Image.new("L", (160, 70))
        ImageDraw.Draw(mask).text((4, 4), text, 255, font)
        return self.glyphs.painted(mask.crop(mask.getbbox()), ground), None

    def _any_icon(self, side: int) -> Image.Image:
        names = ["symbol", self.dice.choice(list(self.glyphs.masks)), self.dice.choice(ROUND_ICONS)]
        return self.glyphs.icon(self.dice.choice(names), side)

    def tool_bar(self, theme: float, ground: Color) -> Thing:
        style = random.Random(theme)
        side = style.randint(13, 30)
        pitch, (fill, border) = round(side * style.uniform(1.2, 2.2)), toggles.plain_look(style, ground)
        picture, ink = Image.new("RGB", (pitch * style.randint(2, 6), pitch), fill), paint.ink(style, fill)
        ImageDraw.Draw(picture).rectangle((-1, 0, picture.width, pitch - 1), None, border)
        for left in range(0, picture.width, pitch):
            mask = self._any_icon(side)
            picture.paste(ink, (left + (pitch - mask.width) // 2, (pitch - mask.height) // 2), mask)
        return picture, None

    def key(self, theme: float, ground: Color) -> Thing:
        """Of a keypad. It is no switch, though its sign may be as round as a knob."""
        style = random.Random(theme)
        height, (fill, border) = style.randint(22, 48), toggles.plain_look(style, ground)
        canvas = toggles.Canvas(width := round(height * style.uniform(1, 2)), height, ground)
        canvas.box((0, 0, width, height), style.choice([0, 3, 5]), fill, border)
        picture, font = canvas.done(), paint.load_font(style.choice(paint.FONTS), style.randint(11, 18))
        sign = self.dice.choice("()0123456789/*=C%<>,|")
        ImageDraw.Draw(picture).text((width / 2, height / 2), sign, paint.ink(style, fill), font, "mm")
        return picture, Part(0, 0, width, height, KINDS.index("button")) if width >= 1.6 * END_WIDTH else None

    def tree(self, theme: float, ground: Color) -> Thing:
        """The lines of a tree, which are three sides of a square."""
        dice, style = self.dice, random.Random(theme)
        pitch, color = style.randint(12, 26), mix(ground, paint.ink(style, ground), style.uniform(0.25, 1))
        picture = Image.new("RGB", (2 * pitch + 1, 4 * pitch), ground)
        draw = ImageDraw.Draw(picture)
        for column in dice.sample(range(2), dice.randint(1, 2)):
            draw.line((column * pitch, 0, column * pitch, pitch * dice.randint(2, 4)), color)
        for row in range(1, 4):
            draw.line((pitch * (dice.random() < 0.8), row * pitch, 2 * pitch, row * pitch), color)
        return picture, None

    def icon(self, theme: float, ground: Color) -> Thing:
        """Bare, or on a button or a disc of its own."""
        style = random.Random(theme)
        mask = self._any_icon(style.randint(9, 36))
        if style.random() < 0.55:
            return self.glyphs.painted(mask, ground), None
        side, (fill, border) = round(max(mask.size) * style.uniform(1.4, 2.2)), toggles.plain_look(style, ground)
        fill = paint.accent(self.dice) if style.random() < 0.4 else fill
        canvas = toggles.Canvas(side, side, ground)
        canvas.box((0, 0, side, side), style.choice([0, 3, 5, side / 2, side / 2]), fill, border)
        picture = canvas.done()
        picture.paste(paint.ink(style, fill), ((side - mask.width) // 2, (side - mask.height) // 2), mask)
        return picture, None
