"""Check boxes, radio buttons and switches in made-up themes."""

import random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from . import paint
from .paint import Color, mix

OVERSAMPLING = 3
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


class Canvas:
    """Measures are in screen pixels."""

    def __init__(self, width: int, height: int, ground: Color) -> None:
        self.size = (width, height)
        self.picture = Image.new("RGB", (width * OVERSAMPLING, height * OVERSAMPLING), ground)
        self.draw = ImageDraw.Draw(self.picture)

    def box(self, edges: tuple[float, ...], radius: float, fill: Color, border: Color, width: float = 1) -> None:
        left, top, right, bottom = (round(edge * OVERSAMPLING) for edge in edges)
        corners = (left, top, max(left, right - 1), max(top, bottom - 1))
        self.draw.rounded_rectangle(corners, int(radius * OVERSAMPLING), fill, border, round(width * OVERSAMPLING))

    def line(self, points: list[tuple[float, float]], color: Color, width: float) -> None:
        scaled = [(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points]
        self.draw.line(scaled, color, max(3, round(width * OVERSAMPLING)), "curve")

    def done(self) -> Image.Image:
        return self.picture.reduce(OVERSAMPLING)

    def shade(self, ground: Color, strength: float) -> None:
        """Lights all that is drawn from above."""
        drawn = ImageChops.difference(self.picture, Image.new("RGB", self.picture.size, ground)).convert("L")
        light = Image.linear_gradient("L").resize(self.picture.size).convert("RGB")
        shaded = Image.blend(self.picture, ImageOps.invert(light), strength)
        self.picture.paste(shaded, mask=drawn.point([0] + [255] * 255))


def plain_look(chance: random.Random, ground: Color) -> tuple[Color, Color]:
    """The fill and the border of a box that is not lit."""
    ink = paint.ink(chance, ground)
    fill = chance.choice(
        [ground, ground, mix(ground, WHITE, chance.random()), mix(ground, ink, chance.uniform(0.1, 0.4))]
    )
    if chance.random() < 0.15:
        # A dark theme's shadow is darker still.
        return mix(ground, WHITE, chance.uniform(0, 0.12)), mix(ground, BLACK if max(ground) > 35 else WHITE, 0.7)
    if paint.distance(fill, ground) > 14 and chance.random() < 0.4:
        return fill, fill
    return fill, mix(ground, ink, chance.uniform(0.3, 1))


def frame(chance: random.Random, ground: Color, is_round: bool, may_be_lit: bool) -> tuple[Canvas, Color, float]:
    """Returns the colour inside too, and the border's width."""
    side = chance.choice([12, 13, 13, 14, 15, 16, 16, 18, 20, 22, 24, 28, 32, 40])
    canvas, (fill, border) = Canvas(side, side, ground), plain_look(chance, ground)
    if may_be_lit and chance.random() < 0.5:
        fill = paint.ink(chance, ground) if chance.random() < 0.4 else paint.accent(chance)
        border = chance.choice([fill, fill, mix(fill, BLACK, 0.3), border])
    width = chance.choice([1, 1, 1, 1.5, 2, side / 9])
    canvas.box((0, 0, side, side), side / 2 if is_round else chance.uniform(0, side / 3), fill, border, width)
    if chance.random() < 0.3:
        canvas.shade(ground, chance.uniform(0.02, 0.08))
    if chance.random() < 0.12:
        # A sunken bevel.
        dark, light = mix(ground, BLACK, chance.uniform(0.3, 0.9)), mix(ground, WHITE, chance.uniform(0.3, 1))
        edges, thick = (0, 0, side * OVERSAMPLING - 1, side * OVERSAMPLING - 1), chance.randint(3, 6)
        if is_round:
            canvas.draw.arc(edges, 135, 315, dark, thick)
            canvas.draw.arc(edges, 315, 135, light, thick)
        else:
            canvas.line([(0.5, side), (0.5, 0.5), (side, 0.5)], dark, thick / 3)
            canvas.line([(0, side - 0.5), (side - 0.5, side - 0.5), (side - 0.5, 0)], light, 1)
    return canvas, fill, width


def checkbox(chance: random.Random, ground: Color, state: str, is_round: bool = False) -> Image.Image:
    canvas, fill, _ = frame(chance, ground, is_round, state != "off" or chance.random() < 0.2)
    side, mark, kind = canvas.size[0], paint.ink(chance, fill), chance.random()
    # Greyed out, a mark may have the page's colour and be barely lighter than its box.
    mark = ground if paint.distance(fill, ground) >= 14 and chance.random() < 0.25 else mark
    thick, inset = side * chance.uniform(0.07, 0.17), side * chance.uniform(0.18, 0.28)
    if state == "mixed":
        canvas.line([(inset, side / 2), (side - inset, side / 2)], mark, thick * 1.2)
    elif state == "on" and kind < 0.8:
        reach = chance.choice([0.76, 0.8, 0.82, 0.85, 0.98])
        tick = [(0.22, 0.52), (0.42, 0.72), (reach, 1.07 - reach)]
        scale = chance.choice([1, 1, 0.85, 0.7])
        moved = [[0.5 + scale * (own - 0.5) + chance.gauss(0, 0.025) for own in point] for point in tick]
        shaken = [(side * x, side * y) for x, y in moved]
        canvas.line(shaken, mark, thick)
    elif state == "on" and kind < 0.88:
        canvas.line([(inset, inset), (side - inset, side - inset)], mark, thick)
        canvas.line([(inset, side - inset), (side - inset, inset)], mark, thick)
    elif state == "on":
        canvas.box((inset, inset, side - inset, side - inset), chance.choice([0, 1]), mark, mark)
    return canvas.done()


def radio(chance: random.Random, ground: Color, state: str) -> Image.Image:
    canvas, fill, width = frame(chance, ground, True, state == "on" or chance.random() < 0.25)
    side, dot = canvas.size[0], paint.ink(chance, fill)
    if state == "on":
        dot = ground if paint.distance(fill, ground) >= 60 and chance.random() < 0.3 else dot
        inset = max(side * chance.uniform(0.12, 0.39), width + 1.2)
        # A hole in a ring must be small, or it is an empty button.
        inset = max(inset, 0.26 * side) if paint.distance(dot, ground) < 40 else inset
        canvas.box((inset, inset, side - inset, side - inset), side / 2 - inset, dot, dot)
    return canvas.done()


def sign(canvas: Canvas, name: str, centre: tuple[float, float], size: float, color: Color, fill: Color) -> None:
    """What a switch may have on its knob or on its track."""
    strokes = {
        "tick": [[(-0.5, 0.0), (-0.15, 0.35), (0.5, -0.35)]],
        "cross": [[(-0.4, -0.4), (0.4, 0.4)], [(-0.4, 0.4), (0.4, -0.4)]],
        "dash": [[(-0.55, 0.0), (0.55, 0.0)]],
        "bar": [[(0.0, -0.45), (0.0, 0.45)]],
        "grip": [[(x, -0.4), (x, 0.4)] for x in (-0.35, 0.0, 0.35)],
        "ring": [],
    }
    (x, y), thick = centre, max(1.1, size / 7)
    for stroke in strokes[name]:
        canvas.line([(x + across * size, y + down * size) for across, down in stroke], color, thick)
    if name == "ring":
        canvas.box((x - size / 2, y - size / 2, x + size / 2, y + size / 2), size / 2, fill, color, thick)


def switch(chance: random.Random, ground: Color, knob_side: str, travel: float = 0) -> Image.Image:
    """`travel` is the part of its way that the knob has gone from that side."""
    is_left, height = knob_side == "left", chance.choice([14, 16, 18, 20, 20, 22, 24, 26, 30, 36, 48])
    width = round(height * chance.choice([chance.uniform(1.55, 2.5)] * 4 + [chance.uniform(1.45, 3)]))
    roundness = chance.choice([0.5, 0.5, 0.5, 0.5, 0.25, 0.15, 0.08, 0])
    canvas, (fill, border) = Canvas(width, height, ground), plain_look(chance, ground)
    if chance.random() < 0.5:
        fill = mix(
            ground, paint.ink(chance, ground) if chance.random() < 0.4 else paint.accent(chance), chance.uniform(0.4, 1)
        )
        border = chance.choice([fill, fill, border])
    style = chance.choice(["inside", "inside", "flush", "over"])
    slim = height * chance.uniform(0.1, 0.3) if style == "over" else 0
    # A knob may stop short of its track's end.
    start = height * chance.uniform(0, 0.35) if style == "over" and width > 2.3 * height else 0
    track = (0 if start else chance.uniform(0, slim), slim, width, height - slim)
    canvas.box(track, roundness * (height - 2 * slim), fill, border, chance.choice([1, 1, 2, height / 12]))
    inset = height * chance.uniform(0.05, 0.28) if style == "inside" else 0
    knob = chance.choice([WHITE, WHITE, paint.ink(chance, fill), paint.ink(chance, fill), fill, ground])
    is_faint = paint.distance(knob, fill) < 25 or style != "inside" and paint.distance(knob, ground) < 25
    rim = mix(knob, paint.ink(chance, knob), chance.uniform(0.3, 1)) if is_faint or chance.random() < 0.2 else knob
    if style == "flush" and paint.distance(knob, border) > 60 and chance.random() < 0.5:
        rim = border
    is_wide = chance.random() < (0.5 if roundness < 0.5 else 0.12)
    length = start + (max(height, width * chance.uniform(0.48, 0.62)) if is_wide else height)
    start, length = (own + travel * (width - length) for own in (start, length))
    canvas.box((start + inset, inset, length - inset, height - inset), roundness * (height - 2 * inset), knob, rim)
    on_knob, on_track = (start + length) / 2, (length + width) / 2 - height * roundness / 6
    if not is_left:
        canvas.picture.paste(ImageOps.mirror(canvas.picture))
        on_knob, on_track = width - on_knob, width - on_track
    signs = ["cross", "dash", "ring"] if is_left else ["tick", "tick", "bar"]
    if chance.random() < 0.22:
        size = (height - 2 * inset) * chance.uniform(0.35, 0.6)
        sign(canvas, chance.choice([*signs, "grip"]), (on_knob, height / 2), size, paint.ink(chance, knob), knob)
    is_marked, mark = style != "over" and chance.random() < 0.45 and not travel, paint.ink(chance, fill)
    is_worded = is_marked and width - length > 0.95 * height and chance.random() < 0.6
    if is_marked and not is_worded:
        size = min(height * chance.uniform(0.25, 0.48), (width - length) * 0.6)
        sign(canvas, chance.choice(signs), (on_track, height / 2), size, mark, fill)
    picture = canvas.done()
    if is_worded:
        words = ["OFF", "OFF", "Off", "off", "No", "0"] if is_left else ["ON", "ON", "On", "on", "Yes", "1"]
        word = chance.choice(words)
        size = round(min(height * chance.uniform(0.38, 0.6), (width - length) * 0.48))
        font = paint.load_font(chance.choice(paint.FONTS), size)
        ImageDraw.Draw(picture).text((on_track, height / 2), word, mark, font, "mm")
    return picture


def with_halo(picture: Image.Image, ground: Color, chance: random.Random) -> Image.Image:
    """A shadow, a glow or the ring of the keyboard's focus."""
    margin = chance.randint(1, 3)
    outer = Image.new("RGB", (picture.width + 2 * margin, picture.height + 2 * margin), ground)
    outer.paste(picture, (margin, margin))
    grey = ImageOps.grayscale(outer)
    drawn = grey.point([255] * grey.tobytes()[0] + [0] + [255] * (255 - grey.tobytes()[0]))
    spread = drawn.filter(ImageFilter.GaussianBlur(margin * 0.6))
    halo = Image.new("RGB", outer.size, ground)
    halo.paste(mix(ground, chance.choice([BLACK, paint.accent(chance)]), chance.uniform(0.15, 0.6)), mask=spread)
    halo.paste(outer, mask=drawn)
    return halo
