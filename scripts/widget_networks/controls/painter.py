"""Made-up scenes: a column of things with their labels, in any surroundings."""

import random
from collections.abc import Callable
from functools import partial

import numpy
from glyph_network import paint, toggles
from glyph_network.paint import Color, mix
from PIL import Image, ImageDraw

from .relief import in_relief, with_pattern
from .rings import give_focus
from .scene import BOXES, MARKS, UNKNOWN, Part, Scene, scene_of
from .things import Thing, Things, word

WIDTH, HEIGHT = 224, 144
MIN_CONTRAST = 5


def _paste(picture: Image.Image, thing: Image.Image, place: Part, ground: Color, opacity: float) -> bool:
    """Returns whether it can be seen."""
    contrast = numpy.abs(numpy.int16(thing) - numpy.int16(ground)).max(2)
    corner = (round(place.x - thing.width / 2), round(place.y - thing.height / 2))
    picture.paste(thing, corner, Image.fromarray(numpy.uint8((contrast > 0) * 255 * opacity)))
    return bool(contrast.max() * opacity >= MIN_CONTRAST)


def painted_scene(things: Things, dice: random.Random) -> Scene:
    makers: list[Callable[[float, Color], Thing]] = [partial(things.mark, kind) for kind in (*MARKS, "switch") * 3]
    makers += [partial(things.box, kind) for kind in (*BOXES, "button", "dropdown")]
    makers += [
        things.lamp,
        things.slider,
        things.lettering,
        things.tool_bar,
        things.key,
        things.tree,
        *[things.icon] * 4,
    ]
    make, theme, page = dice.choice(makers), dice.random(), paint.ground(dice)
    face, border = toggles.plain_look(dice, page) if dice.random() < 0.4 else (page, page)
    picture, controls, decoys = Image.new("RGB", (WIDTH, HEIGHT), page), [], []
    draw, font = ImageDraw.Draw(picture), paint.load_font(dice.choice(paint.FONTS), dice.randint(11, 17))
    ink, left, gap = paint.ink(dice, face), dice.randint(8, 70), dice.choice([3, 5, 8, 8, 12, 20])
    padding, spacing, radius = dice.choice([1, 2, 3, 5, 8, 14]), dice.choice([0, 0, 1, 6]), dice.choice([0, 5])
    inset, side = dice.randint(3, 16), dice.choice(["after", "after", "after", "before", "far", "under"])
    fading, top, room_under = dice.uniform(0.2, 0.55), dice.randint(-10, 40), 20 * (side == "under")
    has_relief = dice.random() < 0.3
    while top < HEIGHT - 8:
        thing, control = (make if dice.random() < 0.9 else dice.choice(makers))(theme, face)
        height = max(thing.height, round(font.size)) + 2 * padding
        draw.rounded_rectangle((left - inset, top, WIDTH + 9, top + height + room_under), radius, face, border)
        x = left if side in ("after", "under") else WIDTH - left - thing.width
        place = Part(x + thing.width / 2, top + (height - thing.height) // 2 + thing.height / 2, *thing.size)
        opacity = fading if dice.random() < 0.22 else 1
        if has_relief and (control or dice.random() < 0.3):
            thing = in_relief(thing, face, random.Random(theme))
        is_seen = _paste(picture, thing, place, face, opacity)
        start, anchor = {
            "after": ((x + place.width + gap, place.y), "lm"),
            "before": ((x - gap, place.y), "rm"),
            "far": ((x - 12 * gap, place.y), "rm"),
            "under": ((place.x, place.y + place.height / 2 + 5), "mt"),
        }[side]
        draw.text(start, word(dice), mix(face, ink, opacity), font, anchor)
        if control is None:
            decoys.append(place)
        elif is_seen and control.kind != UNKNOWN:
            # A made-up theme may be faint by itself, so nothing says whether a control is enabled.
            controls.append(Part(*place[:4], control.kind, control.state, UNKNOWN, False))
        else:
            controls.append(place)
        top += height + room_under + spacing + dice.choice([0] * 9 + [60])
    able = [at for at, own in enumerate(controls) if own.kind != UNKNOWN]
    if able and dice.random() < 0.25:
        at = dice.choice(able)
        controls[at] = give_focus(picture, controls[at], 1, dice)
    if dice.random() < 0.15:
        picture = with_pattern(picture, face, dice)
    return scene_of(picture, controls, decoys, dice.choice([1, dice.uniform(0.7, 1)]), dice)
