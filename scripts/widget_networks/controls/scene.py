"""A picture to learn from, and the parts in it: the marks of toggles, and the two ends of other controls."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy
from numpy.typing import NDArray
from PIL import Image

from ..listing import through_grabber

MARKS = ("checkbox", "radio", "switch")
# These may be wider than the network sees. Their right end tells them apart.
BOXES = ("button", "dropdown", "field", "spinbox")
KINDS = (*MARKS, *BOXES, "start of button", "start of entry")
# A switch is on if its knob is at the right, and mixed if that is at neither end.
STATES = ("off", "on", "mixed")
UNKNOWN = -1
# In the network's pixels.
END_WIDTH = 24


class Part(NamedTuple):
    """Where its kind is unknown, anything may be found in it."""

    x: float  # Of its middle.
    y: float
    width: float
    height: float
    kind: int = UNKNOWN
    state: int = UNKNOWN
    is_disabled: int = UNKNOWN
    is_focused: int = UNKNOWN

    def scaled(self, factor: float) -> "Part":
        return Part(self.x * factor, self.y * factor, self.width * factor, self.height * factor, *self[4:])

    def place(self) -> "Part":
        return Part(*self[:4])


@dataclass(frozen=True)
class Scene:
    pixels: NDArray[numpy.uint8]
    parts: list[Part]
    decoys: list[Part]  # What is none, but worth a look.


def _parts_of(control: Part, pixels: NDArray[numpy.uint8]) -> list[Part]:
    if control.kind < len(MARKS):
        return [control]
    start = KINDS.index("start of button" if KINDS[control.kind] == "button" else "start of entry")
    ends = []
    for way, kind in ((-1, start), (1, control.kind)):
        edge, top = round(control.x + way * control.width / 2), round(control.y - control.height / 2)
        rim = pixels[max(top - 2, 0) : top + round(control.height) + 2, max(edge - 5, 0) : max(edge + 5, 0)]
        # A flat button has no ends to be seen.
        is_seen = control.width >= 1.6 * END_WIDTH and rim.size and numpy.ptp(rim, axis=(0, 1)).max() >= 4
        end = control._replace(x=edge - way * END_WIDTH / 2, width=END_WIDTH, kind=kind)
        ends.append(end if is_seen else end.place())
    return ends


def scene_of(
    picture: Image.Image, controls: list[Part], decoys: list[Part], factor: float, dice: random.Random
) -> Scene:
    picture = through_grabber(picture, dice.randint(60, 95) if dice.random() < 0.3 else None)
    size = (round(picture.width * factor), round(picture.height * factor))
    pixels = numpy.asarray(picture.resize(size, Image.Resampling.BILINEAR))
    parts = [part for own in controls for part in _parts_of(own.scaled(factor), pixels)]
    return Scene(pixels, parts, [own.scaled(factor) for own in decoys])
