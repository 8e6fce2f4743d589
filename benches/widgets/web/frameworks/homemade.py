"""Themes of no framework, as the makers of panels draw their own: bevels, solid faces, diamonds and coloured pages."""

import random
from dataclasses import dataclass, replace

from ...truth import TOGGLES
from .assorted import CROSS, TICKS, drawn, gloss
from .markup import Framework
from .varied import ACCENTS, Palette, themed

LIGHT_PAGES = ("#c0c0c0", "#d4d0c8", "#d9d9d9", "#eeeeee", "#d6d9df", "#ece9d8", "#b8c4d0", "#cfd8c4", "#ffffff")
DARK_PAGES = ("#000000", "#101418", "#1b2638", "#303030", "#424242", "#26323a", "#505560", "#0b2a4a")
MORE_ACCENTS = ("#4a6984", "#000080", "#33b5e5", "#6a78c8", "#5c9c3c", "#808080")


@dataclass(frozen=True)
class Finish:
    """Declarations for what is sunken and for what is raised, and the colour of the letters on the first."""

    well: str
    well_ink: str
    key: str


def _bevel(dice: random.Random, is_sunken: bool) -> str:
    dark, light = f"#000{dice.choice('68ac')}", f"#fff{dice.choice('6af')}"
    upper, lower = (dark, light) if is_sunken else (light, dark)
    return f"border: {dice.choice((1, 1, 2))}px solid; border-color: {upper} {lower} {lower} {upper}"


def _finish(dice: random.Random, colors: Palette) -> Finish:
    rim = f"border: 1px solid {dice.choice((colors.grey(30), colors.grey(60), colors.ink, colors.tint(70), '#000'))}"
    edges = dice.choice(
        ((_bevel(dice, True), _bevel(dice, False)),) * 2 + ((rim, rim),) * 2 + (("border: none", "border: none"),) * 2
    )
    has_edge = "none" not in edges[0]
    wells = [(colors.grey(dice.choice((12, 22))), colors.ink), (colors.tint(dice.choice((25, 40))), colors.ink)]
    wells += [("#ffffff", "#000000")] * (has_edge or colors.page < "#e")
    wells += [(colors.page, colors.ink), (gloss(dice, colors.grey(8)), colors.ink)] * has_edge
    keys = [colors.grey(dice.choice((14, 30))), colors.tint(dice.choice((35, 55))), gloss(dice, colors.grey(18))]
    keys += [colors.page, gloss(dice, colors.page), gloss(dice, colors.tint(15))] * has_edge
    (well, ink), radius = dice.choice(wells), f"border-radius: {dice.choice((0, 0, 0, 2, 4))}px"
    return Finish(
        f"background: {well}; {edges[0]}; {radius}",
        ink,
        f"background: {dice.choice(keys)}; {edges[1]}; {radius}",
    )


def _marks(dice: random.Random, colors: Palette, finish: Finish) -> str:
    side, mark = dice.choice((10, 11, 12, 13, 14, 16, 19, 22)), "label:not(.switch) > input"
    ink = dice.choice((finish.well_ink, finish.well_ink, f"color-mix(in srgb, {colors.accent} 75%, {finish.well_ink})"))
    is_diamond, is_cross = dice.random() < 0.2, dice.random() < 0.2
    overhang = not is_cross and finish.well_ink == colors.ink and dice.random() < 0.2
    dot = dice.choice((0, 0, 20) if is_diamond else (12, 18, 25, 30))
    return f"""
.toggles label:not(.switch) {{ gap: {dice.choice((2, 3, 4, 6, 10, 18))}px }}
.toggles {{ gap: {dice.choice((1, 4, 8, 14))}px }}
{mark} {{ appearance: none; position: relative; margin: 0; box-sizing: border-box; flex: none; width: {side}px;
  height: {side}px; {finish.well} }}
{mark}[type=radio] {{ {"rotate: 45deg; scale: 0.8; border-radius: 0" if is_diamond else "border-radius: 50%"} }}
{mark}[type=checkbox]:checked::before {{ background: {ink};
  {drawn(CROSS if is_cross else dice.choice(TICKS), dice.choice((1.6, 2.2, 2.8, 3.4)))};
  inset: {"-30% -30% -5% 0" if overhang else dice.choice(("-5%", "0", "8%"))} }}
{mark}[type=radio]:checked::before {{ content: ""; position: absolute; inset: {dot}%; background: {ink};
  border-radius: inherit }}
"""


def _worded_switch(dice: random.Random, colors: Palette, finish: Finish) -> str:
    """Its knob says its state."""
    height = dice.choice((22, 26, 30))
    return f"""
.switch input, .switch input:checked {{ width: {round(height * dice.choice((2.7, 3.2)))}px; height: {height}px;
  {finish.well}; background: {colors.grey(16)} }}
.switch input::before {{ content: "OFF"; top: 0; left: 0; width: 50%; height: 100%; box-sizing: border-box; scale: 1;
  display: grid; place-items: center; font-size: {height // 2}px; box-shadow: none; {finish.key};
  background: {colors.grey(40)}; color: {colors.ink} }}
.switch input:checked::before {{ content: "ON"; right: 0; background: {colors.accent}; color: #ffffff }}
.switch input::after {{ display: none }}
"""


def _disabled(dice: random.Random, colors: Palette) -> str:
    whole, grey = ".toggles label:has(:disabled), button:disabled", colors.grey(dice.choice((28, 38, 50)))
    etching = dice.choice(("none", "none", "1px 1px #fff" if colors.page > "#8" else "none"))
    mark = dice.choice(("", "opacity: 0.5", "opacity: 0.6; filter: grayscale(1)"))
    by_color = f"{whole} {{ opacity: 1; color: {grey}; text-shadow: {etching} }} .toggles :disabled {{ {mark} }}"
    return dice.choice((by_color, by_color, f"{whole} {{ opacity: {dice.choice((0.4, 0.5, 0.6))} }}"))


def _focus(dice: random.Random, colors: Palette) -> str:
    ink = dice.choice((colors.ink, colors.grey(60), colors.accent))
    line = dice.choice((f"1px dotted {colors.ink}", f"1px dashed {ink}", f"1px solid {ink}", f"2px solid {ink}"))
    around = dice.choice(("label:has(:focus) > span", "label:has(:focus) > span", "label:has(:focus)", ":focus"))
    return f"""
#form :focus {{ outline: none }}
#form .toggles {around} {{ outline: {line}; outline-offset: {dice.choice((0, 1, 2))}px }}
#form button:focus, #form select:focus {{ outline: {line}; outline-offset: {dice.choice((-5, -4, -3, 0, 2))}px }}
#form .rows input:focus {{ outline: {dice.choice((1, 2))}px solid {ink} }}
"""


def _entries(dice: random.Random, colors: Palette, finish: Finish) -> str:
    thick = dice.choice((12, 15, 19))
    knob = dice.choice((finish.key + f"; background: {colors.grey(45)}", f"background: {colors.accent}"))
    return f"""
.rows input, .rows select {{ {finish.well}; color: {finish.well_ink}; padding: {dice.choice((1, 3, 5))}px 4px }}
button, button.primary {{ {finish.key}; color: {colors.ink};
  padding: {dice.choice((2, 4, 8, 14))}px {dice.choice((5, 12, 24))}px }}
#form input[type=range] {{ appearance: none; padding: 0; {finish.well} }}
::-webkit-slider-thumb {{ appearance: none; height: {thick}px; width: {dice.choice((10, 16, 28))}px; {knob} }}
.card {{ border-radius: 0; border: 2px {dice.choice(("groove #fff8", "ridge #8888", "solid #8886"))} }}
"""


def _list(dice: random.Random, colors: Palette, finish: Finish) -> str:
    chosen = dice.choice(
        (
            f"background: {colors.accent}; color: #ffffff",
            f"background: color-mix(in srgb, {colors.accent} {dice.choice((35, 55))}%, transparent)",
            f"background: color-mix(in srgb, currentColor {dice.choice((20, 30))}%, transparent)",
        )
    )
    return f"""
.items {{ {dice.choice((finish.well + f"; color: {finish.well_ink}",) * 3 + ("",))}; background-image: none }}
.items > div {{ padding: {dice.choice((0, 1, 2, 4, 8))}px {dice.choice((2, 4, 10, 24))}px }}
.items > :nth-child(even) {{ background: {dice.choice(("none", "none", "#8881"))} }}
#form .items > .chosen {{ {chosen} }}
"""


def _tabs(dice: random.Random, colors: Palette, finish: Finish) -> str:
    bar = f"box-shadow: inset 0 {dice.choice((-4, -2, 2, 3))}px"
    flat, raised = "border: none; background:", f"{finish.key}; border-bottom: none"
    plain, chosen = dice.choice(
        (
            (f"{flat} {colors.tint(30)}", f"background: {colors.tint(dice.choice((55, 80)))}"),
            (f"{flat} {colors.grey(14)}", f"background: {colors.grey(dice.choice((30, 40)))}"),
            (f"{raised}; {bar} {dice.choice((colors.grey(45), 'transparent'))}", f"{bar} {colors.accent}"),
            (f"{raised}; background: {colors.grey(14)}", f"background: {colors.page}; padding-block: 7px"),
            (raised, f"background: {gloss(dice, colors.tint(45))}"),
        )
    )
    return f"""
.tabs {{ display: flex; align-items: end; gap: {dice.choice((0, 1, 2, 4))}px;
  border-bottom: {dice.choice((0, 1, 1, 2))}px solid {dice.choice((colors.grey(45), colors.tint(70)))} }}
.tabs > div {{ padding: {dice.choice((2, 4, 5))}px {dice.choice((5, 9, 18))}px; {plain};
  border-radius: {dice.choice(("0", "4px 4px 0 0"))} }}
.tabs > .chosen {{ {chosen} }}
"""


def homemade(dice: random.Random) -> Framework:
    pages, inks = dice.choice(((LIGHT_PAGES, ("#000000", "#333333")), (DARK_PAGES, ("#ffffff", "#e0e0e0"))))
    colors = Palette(dice.choice(pages), dice.choice(inks), dice.choice(ACCENTS + MORE_ACCENTS))
    theme, finish = themed(dice, colors), _finish(dice, colors)
    parts = [_marks, _entries, _list, _tabs] + [_worded_switch] * (dice.random() < 0.4)
    css = "".join(part(dice, colors, finish) for part in parts) + _disabled(dice, colors) + _focus(dice, colors)
    labelled = {kind: theme.templates[kind].replace("{label}", "<span>{label}</span>") for kind in TOGGLES}
    return replace(theme, css=theme.css + css, templates={**theme.templates, **labelled})
