"""What steps give."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Measurement:
    """Such as the latency that `within` has measured. The true value is within `uncertainty`, either way."""

    quantity: str
    value: float
    uncertainty: float
    unit: str


@dataclass(frozen=True)
class Result:
    """Of a step that has passed."""

    value: Any
    measurements: list[Measurement]
    picture: Path | None


@dataclass(frozen=True)
class Match:
    """Where something is on the screen. `box` is x, y, width and height, and a tap goes to `point`."""

    box: tuple[int, int, int, int]
    point: tuple[int, int]
