"""Lamps, telltales and the colour of texts."""

from dataclasses import replace

from PIL import Image

from ..area import CENTRE
from ..shapes import Polygon, Shape, Symbol
from ..style import LAMP_COLORS, Color, mix
from .card import HEIGHT, WIDTH, Card, Case


def bar(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


TELLTALES: list[tuple[Polygon, ...]] = [
    (((0.5, 0.12), (0.9, 0.85), (0.1, 0.85)), bar(0.46, 0.38, 0.54, 0.62), bar(0.46, 0.69, 0.54, 0.77)),
    (bar(0.12, 0.26, 0.88, 0.78), bar(0.22, 0.48, 0.42, 0.56), bar(0.56, 0.48, 0.78, 0.56), bar(0.63, 0.4, 0.71, 0.64)),
    (((0.1, 0.5), (0.48, 0.14), (0.48, 0.36), (0.88, 0.36), (0.88, 0.64), (0.48, 0.64), (0.48, 0.86)),),
    (((0.62, 0.1), (0.22, 0.56), (0.46, 0.56), (0.38, 0.9), (0.78, 0.42), (0.54, 0.42)),),
]


def two_colors(card: Card) -> list[str]:
    return card.rng.sample(list(LAMP_COLORS), 2)


def lamp_color(card: Card) -> Case:
    """It has another colour, or is not lit."""
    area, rng, (right, wrong) = card.area, card.rng, two_colors(card)
    label, diameter = area.text(4.5, HEIGHT / 2, card.words.noun()), rng.uniform(0.8, 1.8)
    place = card.region(area.rect(0.9, HEIGHT / 2 - 1.5, 3, 3))
    steps = [{"expect": rng.choice([{"color": right, **place.keys}, f"{place.subject} is {right}"])}]
    lamp = area.disc(2.4, HEIGHT / 2, diameter, LAMP_COLORS[right])
    defect = replace(lamp, color=rng.choice([LAMP_COLORS[wrong], area.style.theme.inactive]))
    return Case(steps, [label, lamp], [label, defect])


def lit_lamp(card: Card) -> Case:
    """One small lamp in a bar of lamps has the forbidden colour."""
    area, rng, (forbidden, allowed) = card.area, card.rng, two_colors(card)
    colors = [rng.choice([LAMP_COLORS[allowed], area.style.theme.inactive]) for _ in range(rng.randint(1, 5))]
    lit, diameter = rng.randrange(len(colors)), rng.uniform(0.6, 1.3)
    title = area.label(0.8, 1.5, card.words.noun())

    def draw(colors: list[Color]) -> list[Shape]:
        return [title, *(area.disc(2.2 + 3 * index, 4.9, diameter, color) for index, color in enumerate(colors))]

    place = card.region(area.rect(0.5, 2.8, WIDTH - 1, 4.2))
    steps = card.forbid({"color": forbidden, **place.keys}, f"{place.subject} is not {forbidden}")
    return Case(steps, draw(colors), draw([*colors[:lit], LAMP_COLORS[forbidden], *colors[lit + 1 :]]))


def text_color(card: Card) -> Case:
    area, rng = card.area, card.rng
    text, (right, wrong) = f"{card.words.noun()} {card.words.state().lower()}", rng.sample(["red", "green", "blue"], 2)
    steps = [{"expect": rng.choice([{"text": text, "color": right}, f'The screen shows "{text}" in {right}'])}]
    colors = LAMP_COLORS[right], rng.choice([LAMP_COLORS[wrong], area.style.theme.text])
    return Case(steps, *([area.text(WIDTH / 2, HEIGHT / 2, text, CENTRE, 1.1, color, True)] for color in colors))


def telltale(card: Card, polygons: tuple[Polygon, ...], color: str) -> tuple[Symbol, dict[str, object]]:
    """A lit telltale, and the check that finds it by a reference picture."""
    side = card.rng.uniform(2.2, 3.2)
    symbol = Symbol(card.area.rect(card.rng.uniform(2, 11), 2.2, side, side), polygons, LAMP_COLORS[color])
    reference = Image.new("RGB", symbol.rect[2:], symbol.color)
    reference.putalpha(symbol.mask())
    card.images[f"lamp_{card.name}"] = reference
    margin = card.area.pixels(0.8)
    return symbol, {"telltale": f"lamp_{card.name}", **card.region(symbol.rect.grown(margin, margin)).keys}


def lit_telltale(card: Card) -> Case:
    """It must be off, and is lit, though not quite as in its reference picture."""
    rng, theme = card.rng, card.area.style.theme
    symbol, check = telltale(card, rng.choice(TELLTALES), rng.choice(list(LAMP_COLORS)))
    lit = [
        symbol,
        replace(symbol, shift=rng.uniform(0.3, 0.7)),
        replace(symbol, scale=rng.choice([0.9, 0.95, 1.05, 1.1])),
        replace(symbol, color=mix(theme.card, symbol.color, 0.75)),
    ]
    unlit = [replace(symbol, color=mix(theme.card, theme.inactive, 0.4))] * rng.randrange(2)
    title = card.area.label(0.8, 0.9, card.words.noun())
    return Case(card.forbid(check, None), [title, *unlit], [title, rng.choice(lit)])


def wrong_telltale(card: Card) -> Case:
    (right, wrong), (shape, other) = two_colors(card), card.rng.sample(TELLTALES, 2)
    symbol, check = telltale(card, shape, right)
    defects = [
        replace(symbol, color=LAMP_COLORS[wrong]),
        replace(symbol, polygons=other),
        replace(symbol, color=card.area.style.theme.inactive),
    ]
    return Case([{"expect": {**check, "color": right}}], [symbol], [card.rng.choice(defects)])


KINDS = {
    "lamp-color": lamp_color,
    "lit-lamp": lit_lamp,
    "text-color": text_color,
    "lit-telltale": lit_telltale,
    "wrong-telltale": wrong_telltale,
}
