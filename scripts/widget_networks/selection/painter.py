"""Made-up tabs and lists, and the rows and columns of a screen that only look as if they had a selection."""

import random
import string
from dataclasses import dataclass, replace
from pathlib import Path

from glyph_network import paint
from glyph_network.paint import Color, mix
from PIL import Image, ImageDraw

from ..listing import Box, pixels_of, through_grabber
from .rows import Group, rows_of

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
FAMILIES = [
    (plain, bold)
    for bold in paint.BOLD_FONTS
    for plain in paint.FONTS
    if plain.stem in (bold.stem.removesuffix("-Bold"), bold.stem.replace("-Bold", "-Regular"))
]
Edges = tuple[float, float, float, float]


@dataclass(frozen=True)
class Look:
    ink: Color
    face: Color | None = None
    border: Color | None = None
    bar: Color | None = None
    ring: Color | None = None  # Of the focus, which selects nothing.
    is_bold: bool = False
    is_open: bool = False  # As a folder tab is, towards its page.
    growth: float = 1
    shading: float | None = None  # From its top to its bottom, where that is not the theme's.


class Painter:
    """Has the theme of one group."""

    def __init__(self, dice: random.Random) -> None:
        self.dice, self.is_row = dice, dice.random() < 0.5
        self.page, self.accent = paint.ground(dice), paint.accent(dice)
        while paint.distance(self.page, self.accent) < 100 or abs(sum(self.page) - sum(self.accent)) < 150:
            self.page, self.accent = paint.ground(dice), paint.accent(dice)
        self.full_ink = mix(self.page, BLACK if sum(self.page) > 380 else WHITE, dice.uniform(0.72, 1))
        self.ground = dice.choice([self.page, self.page, self.shade(self.page, 0.02, 0.15)])
        self.rule = mix(self.ground, dice.choice([self.full_ink] * 4 + [BLACK]), dice.uniform(0.07, 0.5))
        self.size = dice.choice([11, 12, 13, 14, 14, 16, 16, 18, 21, 26])
        self.fonts: tuple[Path, Path] = dice.choice(FAMILIES)
        has_faces = dice.random() < (0.45 if self.is_row else 0.25)
        face = dice.choice([self.ground, *[self.shade(self.ground, 0.02, 0.2)] * 3]) if has_faces else None
        border = self.rule if has_faces and dice.random() < 0.6 else None
        self.gap = dice.choice([0, 0, 0, 1, 2, 4, 8, 14])
        self.plain = Look(self.full_ink, face, border, is_bold=dice.random() < 0.1)

    def shade(self, color: Color, least: float, most: float) -> Color:
        return mix(
            color, self.dice.choice([self.full_ink, self.full_ink, WHITE, BLACK]), self.dice.uniform(least, most)
        )

    def filled(self, face: Color) -> Look:
        is_light = 0.3 * face[0] + 0.6 * face[1] + 0.1 * face[2] > self.dice.uniform(130, 175)
        return replace(self.plain, ink=BLACK if is_light else WHITE, face=face, border=self.plain.border and face)

    def faded(self, look: Look, opacity: float, is_whole: bool) -> Look:
        face, border = (own and mix(self.ground, own, opacity if is_whole else 1) for own in (look.face, look.border))
        return replace(look, ink=mix(face or self.ground, look.ink, opacity), face=face, border=border)

    def selected(self) -> Look:
        dice, plain, under = self.dice, self.plain, self.plain.face or self.ground
        strong = dice.choice([self.accent, self.accent, self.accent, self.full_ink])
        looks = [
            replace(plain, face=mix(under, self.full_ink, dice.uniform(0.035, 0.25))),
            replace(plain, face=mix(under, self.accent, dice.uniform(0.06, 0.35))),
            self.filled(dice.choice([self.accent, self.accent, mix(under, self.full_ink, dice.uniform(0.35, 1))])),
            replace(plain, bar=strong),
            replace(plain, bar=strong, face=mix(under, strong, dice.uniform(0.03, 0.15))),
            replace(plain, ink=self.accent, border=plain.border and dice.choice([plain.border, self.accent])),
        ]
        looks.append(replace(dice.choice(looks[:3]), shading=dice.choice([-1, 1]) * dice.uniform(0.1, 0.35)))
        if self.is_row:
            looks += [looks[3], replace(plain, face=self.page, border=self.rule, is_open=True)]
            looks.append(replace(looks[-1], face=self.shade(self.page, 0, 0.06), bar=dice.choice([None, None, strong])))
        look = dice.choice(looks)
        if look.ink == plain.ink and dice.random() < 0.3 and paint.distance(self.accent, look.face or under) > 90:
            look = replace(look, ink=self.accent)
        return replace(look, is_bold=look.is_bold or dice.random() < 0.25)

    def looks(self, count: int) -> tuple[list[Look], int | None]:
        dice, way, look = self.dice, self.dice.random(), self.selected()
        selected = dice.randrange(count) if way < 0.56 else None
        looks, others = [self.plain] * count, [at for at in range(count) if at != selected]
        if dice.random() < (0.4 if selected is not None and self.is_row else 0.12):
            looks = [self.faded(self.plain, dice.uniform(0.4, 0.8), False)] * count
        if 0.56 <= way < 0.62:
            for at in dice.sample(range(count), dice.randint(2, count)):
                looks[at] = look
        elif 0.62 <= way < 0.72:
            # Buttons or read-outs, each in a colour of its own.
            has_faces = dice.random() < 0.5
            for at in dice.sample(range(count), dice.randint(2, count)):
                color = paint.accent(dice)
                looks[at] = self.filled(color) if has_faces else replace(self.plain, ink=color)
        elif not self.is_row and dice.random() < 0.1:
            looks[1::2] = [replace(looks[1], face=self.shade(self.ground, 0.02, 0.08))] * (count // 2)
        if dice.random() < (0.4 if selected is None else 0.12):
            opacity, is_whole = dice.uniform(0.25, 0.55), dice.random() < 0.6
            share = dice.choice([0.2, 0.4])
            looks = [self.faded(own, opacity, is_whole) if dice.random() < share else own for own in looks]
        if selected is not None:
            looks[selected] = look
            # The pointer rests on another.
            if dice.random() < 0.1 and (look.bar or paint.distance(look.face or self.ground, self.ground) > 60):
                at = dice.choice(others)
                looks[at] = replace(looks[at], face=mix(looks[at].face or self.ground, self.full_ink, 0.06))
        if dice.random() < 0.15:
            at = dice.randrange(count)
            looks[at] = replace(
                looks[at], ring=dice.choice([self.accent, self.full_ink, mix(self.ground, self.accent, 0.4)])
            )
        if selected != 0 and dice.random() < (0.06 if self.is_row else 0.22):
            band = None if self.is_row or dice.random() < 0.7 else self.shade(self.ground, 0.05, 0.3)
            ink = dice.choice([self.full_ink] * 4 + [self.accent, mix(self.page, self.full_ink, 0.6)])
            looks[0] = Look(ink, band, is_bold=dice.random() < 0.85, growth=dice.choice([1, 1.12, 1.25]))
        return looks, selected

    def word(self, is_upper: bool) -> str:
        dice = self.dice
        letters = "".join(dice.choices(string.ascii_lowercase + "aeiounrst", k=dice.randint(2, 10)))
        initial = dice.choice(string.ascii_uppercase) if dice.random() < 0.95 else ""
        return initial + (letters.upper() if is_upper else letters)

    def clutter(self, draw: ImageDraw.ImageDraw, around: Edges) -> None:
        dice, (left, top, right, bottom) = self.dice, around
        for _ in range(dice.choice([0, 1, 3, 6])):
            width, height, gap = dice.randint(12, 200), dice.randint(4, 50), dice.uniform(0.3, 2.5) * self.size
            x, y = dice.choice(
                [(dice.uniform(left, right), at) for at in (top - gap - height, bottom + gap)]
                + [(at, dice.uniform(top, bottom)) for at in (left - gap - width, right + gap)]
            )
            if dice.random() < 0.5:
                face = dice.choice([self.page, self.shade(self.page, 0.03, 0.3), self.accent])
                draw.rectangle((x, y, x + width, y + height), face, dice.choice([face, self.rule]))
            elif y > bottom or x > right:
                draw.text((x, y), self.word(False), self.full_ink, paint.load_font(dice.choice(self.fonts), self.size))

    def draw_cell(self, draw: ImageDraw.ImageDraw, cell: Edges, look: Look, style: random.Random) -> None:
        (left, top, right, bottom), size = cell, self.size
        radius, thick = style.choice([0, 0, 3, 6, size]), style.choice([1, 2, 2, 3, 4]) * max(size / 14, 1)
        top -= look.is_open * style.choice([0, 0, 2])
        draw.rounded_rectangle((left, top, right, bottom), radius * (not look.is_open), look.face, look.border)
        usual = style.choice([0, 0, 0, style.uniform(0.03, 0.15), style.uniform(-0.25, 0.25)])
        shading = look.shading or usual
        for y in range(round(top) + 2, round(bottom) - 1) if look.face and shading else ():
            color = mix(
                look.face or self.ground, BLACK if shading > 0 else WHITE, abs(shading) * (y - top) / (bottom - top)
            )
            draw.line((left + radius / 2 + 1, y, right - radius / 2 - 1, y), color)
        if look.ring:
            out = style.choice([-3, 0, 0, 2, 4])
            around = (left - out, top - out, right + out, bottom + out)
            draw.rounded_rectangle(around, radius, None, look.ring, style.randint(1, 3))
        if look.is_open:
            draw.rectangle((left + 1, bottom - 1, right - 1, bottom + 2), look.face)
        if look.bar and self.is_row:
            inset = min(style.choice([0, 0, size * 0.7, 99]), (right - left - size) / 2)
            start = top if look.is_open or style.random() < 0.1 else bottom + 1 - thick
            draw.rectangle((left + inset, start, right - inset, start + thick - 1), look.bar)
        elif look.bar:
            inset = style.choice([0, 0, (bottom - top) / 4])
            start = right - thick if style.random() < 0.15 else left
            draw.rectangle((start, top + inset, start + thick, bottom - inset), look.bar)

    def group(self) -> Group:
        dice, size, count = self.dice, self.size, self.dice.choice([3, 3, 3, 4, 4, 5, 6, 7])
        (looks, selected), is_upper, style = self.looks(count), dice.random() < 0.12, dice.random()
        texts = [self.word(is_upper) for _ in looks]
        fonts = [paint.load_font(self.fonts[own.is_bold], round(size * own.growth)) for own in looks]
        widths = [round(font.getlength(text)) for font, text in zip(fonts, texts)]
        padding = round(size * dice.choice([0.3, 0.5, 0.8, 1, 1.4, 2]) + 3 * self.is_row)
        height = round(size * dice.uniform(1.6, 3.8) if self.is_row else size * dice.uniform(1.25, 3.6))
        indent = round(size * 1.7) * (dice.random() < 0.18)
        widest = max(widths) + dice.choice([0, 2, 8]) * size if not self.is_row or dice.random() < 0.3 else 0
        is_centred, x, y, cells = self.is_row or dice.random() < 0.15, 6 * size, 3 * size, []
        for width in widths:
            cells.append((x, y, x + max(width, widest) + indent + 2 * padding, y + height))
            x, y = (cells[-1][2] + self.gap, y) if self.is_row else (x, y + height + self.gap)
        margin = dice.choice([0, 0, 1, 3, 8])
        whole = (cells[0][0] - margin, cells[0][1] - margin, cells[-1][2] + margin, cells[-1][3] + margin)
        picture = Image.new("RGB", (whole[2] + 6 * size, whole[3] + 3 * size), self.page)
        draw = ImageDraw.Draw(picture)
        self.clutter(draw, whole)
        is_folder = any(own.is_open for own in looks)
        draw.rectangle(whole, self.ground, self.rule if dice.random() < 0.35 and not is_folder else None)
        if self.is_row and (is_folder or dice.random() < 0.5):
            draw.rectangle((0, cells[0][3], picture.width, cells[0][3] + dice.choice([0, 0, 1])), self.rule)
        elif dice.random() < 0.35:
            for left, top, right, bottom in cells[1:]:
                draw.line((left, top, left, bottom) if self.is_row else (left, top, right, top), self.rule)
        boxes: list[Box] = [[] for _ in cells]
        for at in sorted(range(count), key=lambda at: (bool(looks[at].ring), at == selected)):
            (left, top, right, bottom), look = cells[at], looks[at]
            self.draw_cell(draw, cells[at], look, random.Random(style))
            x = indent + ((left + right - indent - widths[at]) // 2 if is_centred else left + padding)
            y = top + height // 2
            if indent:
                icon = (x - indent, y - size // 2, x - indent + size, y + size // 2)
                color = dice.choice([look.ink] * 3 + [paint.accent(dice)])
                draw.rounded_rectangle(icon, dice.randint(0, size // 2), dice.choice([None, color]), color, 2)
            draw.text((x, y), texts[at], look.ink, fonts[at], "lm")
            inked = draw.textbbox((x, y), texts[at], fonts[at], "lm")
            # A text's box may be found a little too large.
            left, top, right, bottom = (
                round(own) + way * dice.choice([0] * 9 + [1, 2]) for own, way in zip(inked, (-1, -1, 1, 1))
            )
            boxes[at] = [left, top, right - left, bottom - top]
        pixels = pixels_of(through_grabber(picture, dice.randint(60, 95) if dice.random() < 0.3 else None))
        return Group(rows_of(pixels, boxes, self.is_row), selected)
