"""Patches of the scenes in any colours, and the right answer for each of their cells."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy
import torch

from ..tensors import recolored
from .scene import UNKNOWN, Part, Scene

WIDTH, HEIGHT, CELL = 128, 80, 8
MAX_PARTS = 10
PAINTED_SHARE, FOCUS_SHARE, DECOY_SHARE = 0.38, 0.2, 0.2
# In pixels. A cell this near to a part's middle has to see it, and one a little farther may.
MIN_REACH, SLACK = 6, 4
NOWHERE = Part(-999, -999, 0, 0)


@dataclass(frozen=True)
class Batch:
    """But for the pixels, each has a patch, a row and a column as its first axes."""

    pixels: Any
    has_part: Any  # 1, 0 or UNKNOWN.
    is_near: Any
    parts: Any  # The fields of the nearest one, with its middle counted from the cell's.


def _has_focus(scene: Scene) -> bool:
    return any(own.is_focused == 1 for own in scene.parts)


class Sampler:
    def __init__(self, real: Mapping[str, Sequence[Scene]], painted: Sequence[Scene], dice: random.Random) -> None:
        """`real` is by toolkit."""
        self.painted, self.dice = painted, dice
        self.whole = [[own for own in scenes if own.decoys] or list(scenes) for scenes in real.values()]
        self.focused = list(filter(None, (list(filter(_has_focus, scenes)) for scenes in real.values())))

    def _aim(self) -> tuple[Scene, Part]:
        dice, way = self.dice, self.dice.random()
        if way < FOCUS_SHARE:
            scene = dice.choice(dice.choice(self.focused))
            return scene, dice.choice([own for own in scene.parts if own.is_focused == 1])
        scene = dice.choice((way > 1 - PAINTED_SHARE and self.painted) or dice.choice(self.whole))
        return scene, dice.choice(
            (scene.decoys if dice.random() < DECOY_SHARE else scene.parts) or scene.parts + scene.decoys
        )

    def _patch(self) -> tuple[Any, list[Part]]:
        scene, aim = self._aim()

        def start(middle: float, length: float, side: int, most: int) -> int:
            play = length + side / 2 if aim.kind == UNKNOWN else max(side - length - 10, 8)
            return max(min(round(middle + self.dice.uniform(-0.5, 0.5) * play - side / 2), most - side), 0)

        height, width = scene.pixels.shape[:2]
        left, top = start(aim.x, aim.width + 30, WIDTH, width), start(aim.y, aim.height, HEIGHT, height)
        pixels = scene.pixels[top : top + HEIGHT, left : left + WIDTH]
        if pixels.shape[:2] != (HEIGHT, WIDTH):
            pixels = numpy.pad(pixels, [(0, HEIGHT - pixels.shape[0]), (0, WIDTH - pixels.shape[1]), (0, 0)], "edge")
        inside = []
        for part in scene.parts:
            x, y = part.x - left, part.y - top
            across, down = min(x, WIDTH - x), min(y, HEIGHT - y)
            if across > -part.width / 2 and down > -part.height / 2:
                is_whole = across >= part.width / 2 + 2 and down >= part.height / 2 + 1
                inside.append(Part(x, y, *part[2:]) if is_whole else Part(x, y, part.width, part.height))
        return pixels, (inside + [NOWHERE] * MAX_PARTS)[:MAX_PARTS]

    def batch(self, count: int) -> Batch:
        pixels, parts = zip(*(self._patch() for _ in range(count)))
        cells = torch.meshgrid(*(torch.arange(CELL / 2, own, CELL) for own in (WIDTH, HEIGHT)), indexing="xy")
        # Patch, row, column, part, field.
        fields = torch.from_numpy(numpy.array(parts, numpy.float32))[:, None, None]
        offsets, sizes = fields[..., :2] - torch.stack(cells, -1)[:, :, None], fields[..., 2:4]
        is_known = fields[..., 4] != UNKNOWN
        beyond = torch.maximum(*(offsets.abs() - (sizes / 4).clamp(min=MIN_REACH)).unbind(-1))
        least, nearest = torch.where(is_known, beyond, 999).min(-1)
        is_doubtful = ((torch.maximum(*(offsets.abs() - sizes / 2).unbind(-1)) < SLACK) & ~is_known).any(-1)
        moved = torch.cat([offsets, fields[..., 2:].expand(*offsets.shape[:-1], -1)], -1)
        return Batch(
            recolored(torch.from_numpy(numpy.stack(pixels))),
            torch.where(least <= 0, 1, torch.where(is_doubtful | (least < SLACK), UNKNOWN, 0)),
            least < SLACK,
            moved.take_along_dim(nearest[..., None, None], 3)[..., 0, :],
        )
