"""The controls on the benchmark's panels. A real toggle's box may hold its label, so its mark's is benchpilot's."""

import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from PIL import Image

from widgets.focus import tour_folder
from widgets.matching import pair_up
from widgets.truth import Widget, read_truth

from ..listing import MADE_UP, listed
from .rings import give_focus
from .scene import BOXES, KINDS, MARKS, STATES, UNKNOWN, Part, Scene, scene_of

# In unscaled pixels, around a control that has the focus.
SURROUNDINGS = 90
DESKTOPS = ("qt-", "gtk-", "gtk4-", "tk-", "javafx-", "swing-", "fltk-", "imgui-")
# In the network's pixels. benchpilot shrinks a picture less if it has small marks.
MIN_MARK = 7.5


def _place(box: Sequence[float]) -> Part:
    x, y, width, height = box
    return Part(x + width / 2, y + height / 2, width, height)


def _is_believed(truth: Widget, answer: Widget) -> bool:
    own, whole = _place(answer.box), _place(truth.box)
    is_inside = abs(own.x - whole.x) <= whole.width / 2 and abs(own.y - whole.y) <= whole.height / 2
    is_alike = answer.kind in MARKS and (answer.kind == "switch") == (truth.kind == "switch")
    return is_inside and is_alike and answer.state in (truth.state, None)


def _like_peers(truth: Widget, peers: list[tuple[Widget, Widget]]) -> Part | None:
    """A mark that was not found stands in the column of those that were."""
    places = [_place(answer.box) for _, answer in peers]
    if len(places) < 2 or any(abs(own.x - places[0].x) > 2 or abs(own.width - places[0].width) > 2 for own in places):
        return None
    rise = median(own.y - _place(other.box).y for own, (other, _) in zip(places, peers))
    return places[0]._replace(y=_place(truth.box).y + rise)


def _like_other_marks(truth: Widget, found: list[tuple[Widget, Widget]]) -> Part | None:
    """A desktop toolkit draws each check box and radio button at the left of its box, and about equally large."""
    marks = [(_place(answer.box), other) for other, answer in found if other.kind != "switch" and other.kind in MARKS]
    if truth.kind == "switch" or not marks:
        return None
    marks = [(own, other) for own, other in marks if other.kind == truth.kind] or marks
    mark, other = sorted(marks, key=lambda own: own[0].width)[len(marks) // 2]
    return mark._replace(x=mark.x - other.box[0] + truth.box[0], y=mark.y - _place(other.box).y + _place(truth.box).y)


def _controls(truths: list[Widget], answers: list[Widget], look: str) -> dict[int, Part]:
    """By their index."""
    found = {at: answers[other] for at, other in pair_up(truths, answers).items()}
    found = {at: answer for at, answer in found.items() if _is_believed(truths[at], answer)}
    controls = {at: _place(own.box) for at, own in enumerate(truths) if own.kind in (*MARKS, *BOXES)}
    for at, truth in enumerate(truths):
        peers = [(truths[other], answer) for other, answer in found.items() if truths[other].kind == truth.kind]
        if truth.kind in MARKS and look not in MADE_UP:
            place = _place(found[at].box) if at in found else _like_peers(truth, peers)
            if truth.kind != "switch" and 0 < truth.box[2] <= 1.1 * truth.box[3]:
                place = place or _place(truth.box)
            if look.startswith(DESKTOPS):
                place = place or _like_other_marks(truth, [(truths[other], own) for other, own in found.items()])
        else:
            place = _place(truth.box) if truth.kind in (*MARKS, *BOXES) else None
        if place:
            state = STATES.index(truth.state) if truth.state in STATES else UNKNOWN
            # The benchmark disables no entry.
            is_disabled = not truth.enabled if truth.kind in (*MARKS, "button") else UNKNOWN
            controls[at] = Part(*place[:4], KINDS.index(truth.kind), state, is_disabled, bool(truth.focused))
    return controls


def read_scenes(binary: Path, path: Path) -> Iterator[Scene]:
    """The panel as it is and with painted rings, and each stop of its tour."""
    (look, truths), dice = read_truth(path), random.Random(str(path))
    controls = _controls(truths, list(map(Widget.of, listed(binary, path))), look)
    decoys = [_place(own.box) for at, own in enumerate(truths) if at not in controls]
    scale = json.loads(path.with_suffix(".json").read_bytes())["scale"]

    least = MIN_MARK / median([own.height for own in controls.values() if 0 <= own.kind < len(MARKS)] or [99])

    def factor() -> float:
        usual = dice.uniform(0.65, dice.choice((1.1, 1.1, 1.6))) / scale
        return float(min(1, max(usual, least * dice.uniform(0.9, 1.1))))

    picture = Image.open(path).convert("RGB")
    yield scene_of(picture, list(controls.values()), decoys, factor(), dice)
    ringed = [
        give_focus(picture, own, scale, dice)
        if not own.is_focused and own.is_disabled < 1 and dice.random() < 0.1
        else own
        for own in controls.values()
    ]
    yield scene_of(picture, ringed, decoys, factor(), dice)
    for stop in sorted(tour_folder(path).glob("*.png")):
        if (focused := controls[int(stop.stem)]).kind != UNKNOWN and dice.random() < 0.7:
            across, down = (round(own / 2 + SURROUNDINGS * scale) for own in (focused.width, focused.height))
            left, top, (x, y) = max(round(focused.x) - across, 0), max(round(focused.y) - down, 0), focused[:2]
            edges = (left, top, min(round(x) + across, picture.width), min(round(y) + down, picture.height))
            moved = [
                own._replace(x=own.x - left, y=own.y - top, is_focused=own is focused) for own in controls.values()
            ]
            yield scene_of(Image.open(stop).convert("RGB").crop(edges), moved, [], factor(), dice)
