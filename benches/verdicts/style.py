"""Fonts and themes."""

from dataclasses import dataclass
from functools import cache
from random import Random

from PIL import ImageFont

Color = tuple[int, int, int]

FONTS = "/usr/share/fonts"
# Regular and bold. scripts/install-packages.sh installs them.
FAMILIES = {
    "DejaVu Sans": ("truetype/dejavu/DejaVuSans.ttf", "truetype/dejavu/DejaVuSans-Bold.ttf"),
    "DejaVu Sans Mono": ("truetype/dejavu/DejaVuSansMono.ttf", "truetype/dejavu/DejaVuSansMono-Bold.ttf"),
    "Roboto": (
        "truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
        "truetype/roboto/unhinted/RobotoTTF/Roboto-Bold.ttf",
    ),
    "Liberation Sans": (
        "truetype/liberation2/LiberationSans-Regular.ttf",
        "truetype/liberation2/LiberationSans-Bold.ttf",
    ),
    "Liberation Serif": (
        "truetype/liberation2/LiberationSerif-Regular.ttf",
        "truetype/liberation2/LiberationSerif-Bold.ttf",
    ),
    "Open Sans": ("truetype/open-sans/OpenSans-Regular.ttf", "truetype/open-sans/OpenSans-Bold.ttf"),
    "B612": ("opentype/b612/B612-Regular.otf", "opentype/b612/B612-Bold.otf"),
}

BLACK: Color = (0, 0, 0)
WHITE: Color = (255, 255, 255)
# Each is plainly of its name, and can be read on every theme.
LAMP_COLORS: dict[str, Color] = {
    "red": (230, 36, 36),
    "amber": (245, 160, 0),
    "green": (24, 176, 64),
    "blue": (36, 104, 240),
}


@dataclass(frozen=True)
class Theme:
    name: str
    ground: Color
    card: Color
    line: Color
    text: Color
    label: Color
    inactive: Color


THEMES = (
    Theme("dark", (14, 16, 20), (32, 35, 41), (70, 74, 82), (236, 238, 241), (168, 173, 182), (84, 86, 90)),
    Theme("black", (0, 0, 0), (0, 0, 0), (96, 96, 96), (255, 255, 255), (255, 255, 255), (72, 72, 72)),
    Theme("slate", (28, 32, 38), (46, 50, 56), (96, 102, 110), (226, 230, 236), (186, 192, 200), (100, 102, 106)),
    Theme("light", (232, 234, 238), (255, 255, 255), (190, 194, 200), (24, 26, 30), (88, 92, 100), (176, 178, 182)),
    Theme("grey", (188, 188, 188), (218, 218, 218), (120, 120, 120), (0, 0, 0), (0, 0, 0), (150, 150, 150)),
)


@dataclass(frozen=True)
class Style:
    family: str
    size: int
    theme: Theme
    accent: str
    is_mirrored: bool

    def font_file(self, is_bold: bool) -> str:
        return f"{FONTS}/{FAMILIES[self.family][is_bold]}"

    def __str__(self) -> str:
        return f"{self.family} {self.size} px, {self.theme.name}{', mirrored' if self.is_mirrored else ''}"


def random_style(rng: Random, sizes: tuple[int, ...], is_mirrored: bool) -> Style:
    family, accent = rng.choice(list(FAMILIES)), rng.choice(["blue", "green"])
    return Style(family, rng.choice(sizes), rng.choice(THEMES), accent, is_mirrored)


def mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end))
    return red, green, blue


@cache
def font(file: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout, so that a seed gives the same pixels with and without libraqm.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def has_glyph(file: str, character: str) -> bool:
    face = font(file, 24)
    return character == " " or bytes(face.getmask(character)) != bytes(face.getmask("\U0010fffd"))
