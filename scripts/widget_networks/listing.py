"""What benchpilot finds on a panel of the benchmark."""

import io
import json
import random
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy
from numpy.typing import NDArray
from PIL import Image

from widgets.truth import read_truth

Pixels: TypeAlias = NDArray[numpy.int32]
Box = list[int]
Listed = dict[str, Any]
Example = TypeVar("Example")

MAX_RUN_S = 600
MADE_UP = ("web-varied", "web-assorted", "web-homemade")
# Each of the made-up forms has a theme of its own, so together they count as so many.
MADE_UP_TOOLKITS = 30


def forms_in(folders: list[Path]) -> list[Path]:
    pictures = [own for folder in folders for own in sorted(folder.glob("*.png"))]
    return [own for own in pictures if not own.name.startswith(("icons-", "gauges-"))]


def _kept(binary: Path, picture: Path, what: str, suffix: str) -> list[Listed]:
    """Kept beside the picture, as reading it takes far longer than all the rest."""
    kept = picture.with_suffix(suffix)
    if not kept.exists():
        command = [str(binary), "screen", what, "--image", str(picture), "--json"]
        kept.write_bytes(subprocess.run(command, check=True, capture_output=True, timeout=MAX_RUN_S).stdout)
    return list(json.loads(kept.read_bytes()))


def listed(binary: Path, picture: Path) -> list[Listed]:
    return _kept(binary, picture, "widgets", ".listed")


def texts_of(binary: Path, picture: Path) -> list[Listed]:
    return _kept(binary, picture, "text", ".texts")


def pixels_of(picture: Image.Image) -> Pixels:
    return numpy.asarray(picture.convert("RGB"), numpy.int32)


def through_grabber(picture: Image.Image, quality: int | None) -> Image.Image:
    if quality is None:
        return picture
    packed = io.BytesIO()
    picture.save(packed, "JPEG", quality=quality, subsampling=1 + quality % 2)
    return Image.open(packed)


def by_toolkit(forms: list[Path], read: Callable[[Path], Iterable[Example]]) -> dict[str, list[Example]]:
    """So that a toolkit with many panels counts no more than another."""
    examples: dict[str, list[Example]] = {}
    for form in forms:
        if found := list(read(form)):
            examples.setdefault(toolkit_of(form), []).extend(found)
    return examples


def toolkit_of(form: Path) -> str:
    """The themes of Kvantum and of GTK 2 are as unlike each other as toolkits are."""
    toolkit, style = read_truth(form)[0].replace("kvantum-", "").replace("gtk2-", "").split("-")[:2]
    if style in ("assorted", "homemade"):
        return f"{style}-{random.Random(form.name).randrange(MADE_UP_TOOLKITS)}"
    return style if toolkit == "web" else f"{toolkit}-{style}"
