"""Themes of no framework, put together at random from the ways in which real ones draw switches, lists and tabs."""

import random
from dataclasses import dataclass, replace

from .markup import PLAIN, Framework

ACCENTS = ("#0b66d6", "#7a4fd0", "#1c9a58", "#0e9aa7", "#d6407f", "#3f51b5", "#2d8cff")
FONTS = ("Roboto", "Open Sans", "Liberation Sans", "DejaVu Sans", "Cantarell")


@dataclass(frozen=True)
class Palette:
    page: str
    ink: str
    accent: str

    def grey(self, percent: int) -> str:
        return f"color-mix(in srgb, {self.ink} {percent}%, {self.page})"

    def tint(self, percent: int) -> str:
        return f"color-mix(in srgb, {self.accent} {percent}%, {self.page})"


def palette(dice: random.Random) -> Palette:
    light = (("#ffffff", "#1f2328"), ("#f4f5f7", "#222222"), ("#fdf8fd", "#1c1b1e"), ("#ffffff", "#4a4f57"))
    dark = (("#0d1117", "#dde3ea"), ("#202124", "#e8eaed"), ("#2c333b", "#f5f7f9"), ("#000000", "#ffffff"))
    return Palette(*dice.choice(dice.choice((light, dark))), dice.choice(ACCENTS))


def _switch(dice: random.Random, colors: Palette) -> str:
    height = dice.choice((16, 18, 20, 22, 24, 28, 32))
    width = round(height * dice.choice((1.6, 1.75, 2, 2, 2.2)))
    inset = dice.choice((0, 1, 2, 2, 3, 4))
    knob = height - 2 - 2 * inset
    radius = dice.choice(("99px", "99px", "99px", "6px", "3px"))
    length = knob if radius == "99px" else dice.choice((knob, width // 2 - inset))
    off, edge = dice.choice(((8, 22), (14, 14), (24, 24), (40, 40), (0, 55), (12, 55)))
    idle = dice.choice(("#ffffff", colors.page, colors.grey(55), colors.grey(20))) if off > 12 else colors.grey(55)
    rim = dice.choice(("none", "0 1px 3px #0007", f"0 0 0 1px {colors.grey(30)}"))
    lit = dice.choice(("#ffffff", "#ffffff", colors.page))
    track, lit = dice.choice(((colors.accent, lit), (colors.accent, lit), (colors.tint(40), colors.accent)))
    signs = dice.choice((("", ""), ("", ""), ("|", "○"), ("✓", "✕"), ("✓", "")))
    return f"""
.switch input {{ appearance: none; position: relative; margin: 0; box-sizing: border-box; flex: none; font: inherit;
  width: {width}px; height: {height}px; border-radius: {radius}; background: {colors.grey(off)};
  border: 1px solid {colors.grey(edge)} }}
.switch input:checked {{ background: {track}; border-color: {track} }}
.switch input::before {{ content: ""; position: absolute; top: {inset}px; left: {inset}px; width: {length}px;
  height: {knob}px; border-radius: {radius}; background: {idle}; box-shadow: {rim};
  scale: {dice.choice((1, 1, 1, 0.7))} }}
.switch input:checked::before {{ left: auto; right: {inset}px; background: {lit}; scale: 1 }}
.switch input::after {{ content: "{signs[1]}"; position: absolute; inset: 0 0 0 50%; display: grid;
  place-items: center; font-size: {height // 2}px; color: {colors.grey(65)} }}
.switch input:checked::after {{ content: "{signs[0]}"; inset: 0 50% 0 0; color: #ffffff }}
.switch input:disabled {{ filter: {dice.choice(("none", "grayscale(1)", "saturate(0.3)"))} }}
.switch {{ flex-direction: {dice.choice(("row", "row", "row-reverse; justify-content: space-between; width: 100%"))} }}
"""


def _list(dice: random.Random, colors: Palette) -> str:
    ground = dice.choice((colors.grey(5), colors.grey(10), colors.grey(16), colors.tint(12), colors.tint(25)))
    chosen = dice.choice(
        (
            f"background: {ground}",
            f"background: {ground}; font-weight: 600",
            f"background: {ground}; color: {colors.accent}",
            f"background: {ground}; box-shadow: inset {dice.choice((2, 3, 4))}px 0 {colors.accent}",
            f"box-shadow: inset 3px 0 {colors.accent}; font-weight: 600",
            f"background: {colors.accent}; color: #ffffff",
            f"color: {colors.accent}; font-weight: {dice.choice((400, 600))}",
        )
    )
    rule = f"1px solid {colors.grey(dice.choice((10, 18)))}"
    radius = dice.choice((0, 0, 6, 4 if "inset" in chosen else 99))
    return f"""
.items {{ border: {dice.choice(("none", rule))}; border-radius: {dice.choice((0, 6))}px; overflow: hidden;
  background: {dice.choice(("none", "none", colors.grey(3)))} }}
.items > div {{ padding: {dice.choice((3, 6, 9, 13))}px {dice.choice((8, 12, 16))}px; border-radius: {radius}px }}
.items > div + div {{ border-top: {"none" if radius else dice.choice(("none", rule))} }}
.items > .chosen {{ {chosen} }}
"""


def _tabs(dice: random.Random, colors: Palette) -> str:
    line = f"box-shadow: inset 0 -{dice.choice((1, 2, 3))}px {dice.choice((colors.accent, colors.ink))}"
    chosen = dice.choice(
        (
            f"{line}; color: {colors.ink}",
            f"{line}; color: {colors.accent}",
            f"{line}; font-weight: 600",
            f"background: {colors.tint(20)}; border-radius: 8px",
            f"background: {colors.accent}; color: #ffffff; border-radius: 4px",
        )
    )
    return f"""
.tabs {{ display: flex; color: {colors.grey(dice.choice((65, 100)))}; gap: {dice.choice((0, 8, 24))}px;
  border-bottom: {dice.choice(("none", f"1px solid {colors.grey(15)}"))};
  text-transform: {dice.choice(("none", "none", "uppercase"))} }}
.tabs > div {{ padding: 10px {dice.choice((6, 12, 24))}px; {dice.choice(("", "", "flex: 1; text-align: center"))} }}
.tabs > .chosen {{ {chosen} }}
"""


def _tab_faces(dice: random.Random, colors: Palette) -> str:
    """Tabs that are not chosen may look like buttons, and like greyed-out ones."""
    edge = f"1px solid {colors.grey(dice.choice((12, 20, 35)))}"
    face = dice.choice(
        (colors.grey(0), colors.grey(4), colors.grey(9), f"linear-gradient({colors.page}, {colors.grey(15)})")
    )
    return f"""
.tabs {{ color: {colors.ink}; gap: {dice.choice((0, 0, 2, 4, 8))}px }}
.tabs > div {{ border: {dice.choice((edge, edge, "none"))}; border-radius: {dice.choice((0, 4))}px }}
.tabs > :not(.chosen) {{ background: {face}; color: {colors.grey(dice.choice((50, 60, 70, 100)))} }}
"""


def themed(dice: random.Random, colors: Palette) -> Framework:
    """All but its list and its tabs."""
    css = f"""
:root {{ color-scheme: {"light" if colors.page > "#8" else "dark"}; accent-color: {colors.accent};
  background: {colors.page}; color: {colors.ink}; font: {dice.choice((13, 14, 16))}px "{dice.choice(FONTS)}" }}
input, select, button {{ font: inherit }}
.toggles label {{ display: flex; align-items: center; gap: {dice.choice((6, 10, 16))}px }}
.toggles label:has(:disabled), button:disabled {{ opacity: {dice.choice((0.35, 0.5, 0.6, 0.7))} }}
button {{ padding: 6px 14px; border-radius: 4px; border: 1px solid {colors.grey(25)}; color: {colors.ink};
  background: {colors.grey(dice.choice((0, 8)))} }}
button.primary {{ background: {colors.accent}; border-color: {colors.accent}; color: #ffffff }}
.card {{ padding: 12px; border: 1px solid {colors.grey(18)}; border-radius: 6px }}
"""
    templates = {
        **PLAIN,
        "switch": '<label class="switch"><input type="checkbox" {a}>{label}</label>',
        "button": '<button class="{primary}" {a}>{label}</button>',
        "tabs": '<div class="tabs">{inner}</div>',
        "tab": '<div class="{active}" {a}>{label}</div>',
        "list": '<div class="items">{inner}</div>',
        "item": '<div class="{active}" {a}>{label}</div>',
        "frame": '<div class="card"><div class="heading">{label}</div>{inner}</div>',
    }
    return Framework([], css + _switch(dice, colors), templates, "chosen")


def varied(dice: random.Random) -> Framework:
    colors = palette(dice)
    theme = themed(dice, colors)
    css = theme.css + _list(dice, colors) + _tabs(dice, colors)
    return replace(theme, css=css + _tab_faces(dice, colors) * (dice.random() < 0.3))
