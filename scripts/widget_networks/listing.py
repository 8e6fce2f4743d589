"""What benchpilot finds on a panel of the benchmark."""

import json
import subprocess
from pathlib import Path
from typing import Any, TypeAlias

import numpy
from numpy.typing import NDArray
from PIL import Image

Pixels: TypeAlias = NDArray[numpy.int32]
Box = list[int]
Listed = dict[str, Any]

MAX_RUN_S = 600


def forms_in(folders: list[Path]) -> list[Path]:
    pictures = [own for folder in folders for own in sorted(folder.glob("*.png"))]
    return [own for own in pictures if not own.name.startswith(("icons-", "gauges-"))]


def listed(binary: Path, picture: Path) -> list[Listed]:
    """Kept beside the picture, as reading it takes far longer than all the rest."""
    kept = picture.with_suffix(".listed")
    if not kept.exists():
        command = [str(binary), "screen", "widgets", "--image", str(picture), "--json"]
        kept.write_bytes(subprocess.run(command, check=True, capture_output=True, timeout=MAX_RUN_S).stdout)
    return list(json.loads(kept.read_bytes()))


def pixels_of(picture: Image.Image) -> Pixels:
    return numpy.asarray(picture.convert("RGB"), numpy.int32)


def toolkit_of(look: str) -> str:
    toolkit, style = look.split("-")[:2]
    return style if toolkit == "web" else f"{toolkit}-{style}"
