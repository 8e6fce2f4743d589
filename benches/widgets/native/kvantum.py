"""Themes for Kvantum, a Qt Widgets style that draws from an SVG file."""

import re
import shutil
from pathlib import Path

INSTALLED = Path("/usr/share/Kvantum")


def choose(name: str, settings: Path) -> str:
    """Makes a theme the user's: `mojave-light` is KvMojaveLight. Returns the colour of its windows."""
    theme = "Kv" + "".join(word.capitalize() for word in name.split("-"))
    drawing, rules = (INSTALLED / theme / f"{theme}.{ending}" for ending in ("svg", "kvconfig"))
    if not (drawing.is_file() and rules.is_file()):
        raise OSError(f"the theme {theme} is not installed")  # Kvantum would silently draw its default.
    copy = settings / "Kvantum" / theme
    copy.mkdir(parents=True)
    shutil.copy(drawing, copy)
    # A translucent window would leave holes in the picture, and a fading focus would have to be waited for.
    text = re.sub(r"(?m)^(translucent_windows|animate_states)=.*", r"\1=false", rules.read_text(encoding="utf-8"))
    (copy / rules.name).write_text(text, encoding="utf-8")
    (copy.parent / "kvantum.kvconfig").write_text(f"[General]\ntheme={theme}\n", encoding="utf-8")
    if not (colour := re.search(r"(?m)^window\.color=(\S+)", text)):
        raise OSError(f"the theme {theme} has no palette")
    return colour[1]
