"""What the network is told of a widget, as `Look` in crates/vision/src/widget/greyed/look.rs has it."""

import numpy

from ..colors import crop, ground_around, ranked
from ..listing import Box, Pixels

KINDS = ("checkbox", "radio", "switch", "button", "text")
BUTTON, TEXT = KINDS.index("button"), KINDS.index("text")
# The columns of a look. Its colours follow, with three channels each.
KIND, STATE, LEFT, TOP, HEIGHT, FIRST_COLOR = range(6)
PAGE, GROUND, INK, PUREST_INK, MEAN, MOST_VIVID, DARKEST = range(7)
# In percent of the face's pixels, from the darkest to the lightest.
SHADES = (1, 10, 30, 50, 70, 90, 99)
COLORS = DARKEST + len(SHADES)
COLUMNS = FIRST_COLOR + 3 * COLORS


def look_of(picture: Pixels, kind: str, state: str | None, box: Box, label: Box) -> list[float]:
    page, ground = ground_around(picture, box, 4 if kind == "button" else 2), ground_around(picture, label, 2)
    letters = crop(picture, label).reshape(-1, 3)
    inks = ranked(letters, numpy.abs(letters - ground).max(1), (98, 100))
    # A face is what is left of a button without its letters.
    margin = 2 * (kind == "button")
    face = crop(picture, box, margin).copy()
    if kind in ("button", "text"):
        crop(face, [label[0] - max(box[0] - margin, 0), label[1] - max(box[1] - margin, 0), *label[2:]], 1)[:] = ground
    face = face.reshape(-1, 3)
    vivid, shades = ranked(face, numpy.ptp(face, axis=1), (95,)), ranked(face, face.sum(1), SHADES)
    colors = numpy.vstack([page, ground, inks, face.mean(0), vivid, shades])
    return [KINDS.index(kind), {"on": 1, "off": -1}.get(state or "", 0), box[0], box[1], box[3], *colors.flat]


def contrast(look: list[float]) -> float:
    ground, ink = (look[FIRST_COLOR + 3 * at :][:3] for at in (GROUND, INK))
    return max(abs(ours - theirs) for ours, theirs in zip(ink, ground))
