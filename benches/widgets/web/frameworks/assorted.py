"""Themes of no framework, with the less usual ways to draw check boxes, radio buttons, lists and tabs."""

import random
from dataclasses import replace
from urllib.parse import quote

from .markup import Framework
from .varied import Palette, palette, themed

TICKS = ("M3 8.5l3.2 3.3L13 4.5", "M2.5 8l3.5 4.5L14 2.5", "M4 8.5l2.5 2.5L12 5.5", "M2 9q3 1 4 4q2-7 8-11")
CROSS = "M4 4l8 8M12 4l-8 8"
ICONS = ("M2 4h5l1 2h6v7H2z", "M4 2h6l3 3v9H4z", "M8 2l6 11H2z", "M2 8l6-6 6 6v6H2z", "M3 3v10M8 6v7M13 2v11")
CHEVRON = "M6 3l5 5-5 5"


def drawn(path: str, width: float) -> str:
    """Declarations that cut a box to a line drawing."""
    svg = (
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>"
        f"<path d='{path}' fill='none' stroke='black' stroke-width='{width}' stroke-linejoin='round'/></svg>"
    )
    return f'content: ""; position: absolute; mask: url("data:image/svg+xml,{quote(svg)}") center / contain no-repeat'


def gloss(dice: random.Random, color: str) -> str:
    light, dark = (f"color-mix(in srgb, {own} {dice.randint(5, 30)}%, {color})" for own in ("white", "black"))
    stops = dice.choice((f"{light}, {dark}", f"{dark}, {light}", f"{light}, {color} 50%, {dark} 51%, {color}"))
    return f"linear-gradient({stops})"


def _marks(dice: random.Random, colors: Palette) -> str:
    side, edge = dice.choice((13, 14, 16, 16, 18, 20, 24)), dice.choice((1, 1, 2))
    ink = dice.choice((colors.accent, colors.accent, colors.ink))
    rim, face = dice.choice(((55, 0), (35, 0), (70, 0), (25, 6), (14, 14), (30, 10)))
    ground = dice.choice((colors.grey(face), colors.grey(face), gloss(dice, colors.grey(face))))
    is_filled, is_cross = dice.random() < 0.5, dice.random() < 0.12
    overhang = not is_filled and not is_cross and dice.random() < 0.25
    shadow = dice.choice(("none", "none", "inset 0 1px 2px #0005", "0 1px 2px #0006"))
    faded = dice.choice(
        (
            "",
            "filter: grayscale(1)",
            f"background: {colors.grey(12)}; border-color: {colors.grey(12)}; color: {colors.grey(45)}",
            f"background: {colors.grey(5)}; border-color: {colors.grey(35)}; color: {colors.grey(35)}",
        )
    )
    mark = "label:not(.switch) > input"
    return f"""
{mark} {{ appearance: none; position: relative; margin: 0; box-sizing: border-box; flex: none; width: {side}px;
  height: {side}px; border: {edge}px solid {colors.grey(rim)}; border-radius: {dice.choice((0, 2, 3, 4, 6))}px;
  background: {ground}; color: {ink}; box-shadow: {shadow} }}
{mark}[type=radio] {{ border-radius: 50% }}
{mark}:checked {{ border-color: {dice.choice((ink, colors.grey(rim)))};
  {f"background: {ink}; border-color: {ink}; color: {colors.page}" * is_filled} }}
{mark}[type=checkbox]:checked::before {{ background: currentColor;
  {drawn(CROSS if is_cross else dice.choice(TICKS), dice.choice((1.2, 1.6, 2, 2.8)))};
  inset: {"-35% -35% -5% 0" if overhang else dice.choice(("0", "0", "10%"))} }}
{mark}[type=radio]:checked::before {{ content: ""; position: absolute; inset: {dice.choice((14, 20, 25, 32))}%;
  border-radius: 50%; background: currentColor }}
{mark}:disabled {{ {faded} }}
"""


def _list(dice: random.Random, colors: Palette) -> str:
    tint = dice.choice((colors.grey(4), colors.grey(8), colors.grey(14), colors.tint(8), colors.tint(20)))
    solid = dice.choice((colors.accent, colors.accent, colors.tint(55), colors.grey(45)))
    tick = f"{drawn(dice.choice(TICKS), dice.choice((1.2, 2)))}; width: 1.1em; inset-block: 0"
    tick += f"; background: {dice.choice((colors.accent, colors.ink))}"
    pill = f'content: ""; position: absolute; left: 0; width: 3px; inset-block: 25%; background: {colors.accent}'
    maybe_tint = f"background: {dice.choice(('none', tint))}"
    chosen, sign = dice.choice(
        (
            (maybe_tint, f"{tick}; left: 0.5em"),
            (maybe_tint, f"{tick}; right: 0.6em"),
            (f"background: {tint}", pill),
            (f"background: {tint}", ""),
            (f"background: {tint}; box-shadow: inset 0 0 0 1px {colors.accent}", ""),
            (f"background: {tint}; box-shadow: inset 0 -1px {colors.accent}", ""),
            (f"background: {tint}; box-shadow: inset -3px 0 {colors.accent}", ""),
            (f"background: {gloss(dice, solid)}; color: #ffffff", ""),
            (f"background: {gloss(dice, colors.tint(35))}; box-shadow: inset 0 0 0 1px {colors.tint(70)}", ""),
            (f"background: {colors.ink}; color: {colors.page}", ""),
        )
    )
    has_icons = "left: 0.5em" not in sign and dice.random() < 0.2
    indent = "2.1em" if has_icons or "left: 0.5em" in sign else f"{dice.choice((3, 8, 16))}px"
    rule, gap = f"1px solid {colors.grey(dice.choice((10, 20, 40)))}", dice.choice((0, 0, 0, 2, 4))
    icons = "".join(
        f".items > :nth-child({at + 1})::after {{ {drawn(path, 1.4)}; width: 1.1em; inset-block: 0; left: 0.5em; "
        "background: currentColor }"
        for at, path in enumerate(dice.sample(ICONS, len(ICONS)))
    )
    chevrons = (
        f".items > div::after {{ {drawn(CHEVRON, 1.4)}; width: 1em; inset-block: 0; right: 0.6em; "
        "background: currentColor }"
    )
    return f"""
.items {{ display: grid; gap: {gap}px; padding: {dice.choice((0, 0, 2, 6))}px; border: {dice.choice(("none", rule))};
  background: {dice.choice(("none", "none", colors.grey(3)))};
  box-shadow: {dice.choice(("none", "none", "0 1px 5px #0005", "inset 0 1px 3px #0005"))} }}
.items > div {{ position: relative; padding: {dice.choice((1, 3, 6, 10, 17))}px 8px; padding-left: {indent};
  border-radius: {dice.choice((0, 0, 4, 8))}px; border-bottom: {dice.choice(("none", "none", rule))} }}
.items > .chosen {{ {chosen} }}
.items > .chosen::before {{ {sign} }}
{icons if has_icons else chevrons * ("right" not in sign and dice.random() < 0.12)}
"""


def _tabs(dice: random.Random, colors: Palette) -> str:
    edge = f"1px solid {colors.grey(dice.choice((15, 25, 45)))}"
    shade = colors.grey(dice.choice((5, 9, 16)))
    face = dice.choice((shade, gloss(dice, shade)))
    page = dice.choice((colors.page, f"linear-gradient({colors.grey(dice.choice((0, 12)))}, {colors.page})"))
    lid = dice.choice(("none", "none", f"inset 0 3px {colors.accent}"))
    folder = (
        f"background: {page}; border: {edge}; border-bottom-color: {colors.page}; box-shadow: {lid}; "
        f"padding-top: {dice.choice((6, 8))}px"
    )
    dash = f"linear-gradient({colors.accent} 0 0) bottom / {dice.choice(('16px', '40%', '75%'))} 3px no-repeat"
    row, plain, chosen = dice.choice(
        (
            (f"border-bottom: {edge}", f"background: {face}; border: {edge}", folder),
            (f"border-bottom: {edge}", "border: 1px solid transparent", folder),
            (f"background: {face}; width: fit-content; border-radius: 6px 6px 0 0", "", f"background: {page}"),
            (f"background: {shade}", "", f"background: {colors.page}; box-shadow: {lid}"),
            (f"border-bottom: {dice.choice(('none', edge))}", "", f"background: {dash}"),
            (
                f"background: {shade}; width: fit-content; padding: 3px 3px 4px; border-radius: 8px",
                "",
                f"background: {colors.page}; border-radius: 6px; box-shadow: 0 1px 3px #0005",
            ),
            (
                f"background: {face}; width: fit-content; border: {edge}; border-radius: 12px; overflow: hidden",
                f"border-right: {dice.choice(('none', edge))}",
                f"background: {colors.grey(30)}; box-shadow: inset 0 1px 3px #0007",
            ),
        )
    )
    return f"""
.tabs {{ display: flex; align-items: end; gap: {dice.choice((0, 0, 2))}px; {row} }}
.tabs > div {{ padding: 6px {dice.choice((8, 12, 20))}px; margin-bottom: -1px; {plain};
  border-radius: {dice.choice((0, 3, 6))}px {dice.choice((0, 3, 6))}px 0 0;
  color: {colors.grey(dice.choice((70, 100, 100)))} }}
.tabs > .chosen {{ {chosen}; color: {dice.choice((colors.ink, colors.ink, colors.accent))};
  font-weight: {dice.choice((400, 400, 600))} }}
"""


def assorted(dice: random.Random) -> Framework:
    colors = palette(dice)
    theme = themed(dice, colors)
    return replace(theme, css=theme.css + _marks(dice, colors) + _list(dice, colors) + _tabs(dice, colors))
