"""Screens to learn from: a toolkit's own focus, a painted one or none, among things that only look like it."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy
import torch

from ..lines import CHANNELS
from ..tensors import between, chance, sometimes
from .painter import Painter
from .panels import View
from .profiles import BUTTON, COLUMNS, ENABLED, FIRST_SAMPLE, KIND, KINDS, SAMPLES, SIDES, STATE, SWITCH

MAX_CONTROLS = 10
NONE = MAX_CONTROLS
FAMILIES = 4
REAL_SHARE, PAINTED_SHARE = 0.35, 0.3


def family_of(kinds: Any) -> Any:
    """Marks, switches, buttons and entries. Only those of one family are compared."""
    return (kinds - 1).clip(0, FAMILIES - 1)


class Batch(NamedTuple):
    rows: Any  # Screen, control, column.
    present: Any
    focused: Any


def _paint(rows: Any, where: Any, styles: Any, change: Callable[[Painter], object]) -> None:
    if where.any():
        painter = Painter(rows[where], styles.expand_as(where)[where])
        change(painter)
        rows[where] = painter.rows


def _flags(share: float, *shape: int) -> Any:
    return chance(share, *shape)[..., 0, 0]


def _add_decoys(rows: Any, present: Any, is_free: Any) -> None:
    """`is_free` says which controls may be changed one by one."""
    count, family = len(rows), family_of(rows[..., KIND])
    screens, each = torch.arange(count)[:, None], torch.arange(count * MAX_CONTROLS).view(count, -1)
    groups = (screens * len(KINDS) + rows[..., KIND].long()) * 3 + rows[..., STATE].long() + 1
    is_family_free = ((family[:, :, None] != family[:, None]) | is_free[:, None]).all(2)
    is_restyled = (torch.rand(count * len(KINDS) * 3) < 0.5)[groups] & _flags(0.7, count, 1)
    _paint(rows, is_restyled & is_family_free, groups, Painter.restyle)
    is_repainted = is_free & (rows[..., KIND] == BUTTON) & _flags(0.3, count, 1) & _flags(0.5, count, MAX_CONTROLS)
    _paint(rows, is_repainted, torch.where(_flags(0.5, count, 1), each[:, :1], each), Painter.repaint_buttons)
    is_tab = is_free & (rows[..., KIND] == BUTTON) & _flags(0.03, count, MAX_CONTROLS)
    _paint(rows, is_tab, each, Painter.select_tab)
    is_invalid = is_free & (rows[..., KIND] > BUTTON) & _flags(0.05, count, MAX_CONTROLS)
    _paint(rows, is_invalid, each, Painter.mark_invalid)
    # What all of a family have, or all that are on, is the theme's style.
    is_styled = (family == torch.randint(FAMILIES, (count, 1))) & _flags(0.25, count, 1)
    is_styled &= (rows[..., STATE] > 0) | _flags(0.75, count, 1)
    is_styled &= ((is_styled & present).sum(1, keepdim=True) > 1) & is_family_free
    _paint(rows, is_styled, screens, Painter.give_focus)
    is_striped = (family < 2) & (torch.arange(MAX_CONTROLS) % 2 == 0) & _flags(0.04, count, 1)
    _paint(rows, is_striped, screens, lambda own: own.tint_row(torch.tensor(True), own.between(0.02, 0.08)))


def _add_strays(rows: Any, may_stray: Any) -> None:
    """A picture, a cell or a slider's knob may be taken for a control. It is unlike its peers, but has no focus."""
    profiles = rows[..., FIRST_SAMPLE:].unflatten(-1, (SIDES, SAMPLES, CHANNELS))
    is_stray, others = may_stray & _flags(0.02, *may_stray.shape), profiles[may_stray]
    count = int(is_stray.sum())
    # Its sides are those of one other control, or of several.
    sources = torch.randint(max(len(others), 1), (count, SIDES))
    sources = torch.where(_flags(0.5, count, 1), sources[:, :1], sources)
    profiles[is_stray] = others[sources, torch.arange(SIDES)]


def _pass_through_display(rows: Any) -> None:
    count = len(rows)
    profiles = rows[..., FIRST_SAMPLE:].unflatten(-1, (SIDES, SAMPLES, CHANNELS)).flatten(1, 2)
    # An edge falls between pixels in another way on each side of each control.
    blur = between(0, 0.3, count, 1) * chance(0.3, count, 1)
    slip = between(-0.5, 0.5, count, MAX_CONTROLS * SIDES) * chance(0.2, count, 1)
    inner, outer = (profiles[:, :, (torch.arange(SAMPLES) + by).clamp(0, SAMPLES - 1)] - profiles for by in (-1, 1))
    profiles = profiles + inner * (blur + slip.relu()) + outer * (blur + (-slip).relu())
    # Any hue, and a page that is light or dark.
    order = torch.where(chance(0.4, count), torch.rand(count, 1, 3).argsort(-1), torch.arange(3))
    mixing = torch.eye(3)[order[:, 0]].lerp(torch.full((3, 3), 1 / 3), 1 - sometimes(0.3, 0.6, 1.15, count))
    gain = sometimes(0.4, 0.7, 1.1, count) * torch.where(chance(0.15, count), -1, 1)
    colors = 128 + (profiles[..., :3].flatten(1, 2) - 128) @ (mixing * gain)
    colors += torch.randn(count, 1, 3) * 12 * chance(0.3, count)
    profiles[..., :3] = colors.clamp(0, 255).unflatten(1, (-1, SAMPLES))
    rows[..., FIRST_SAMPLE:] = profiles.reshape(count, MAX_CONTROLS, -1).round()


class Sampler:
    def __init__(self, views: Sequence[View], dice: random.Random) -> None:
        self.dice = dice
        self.views: dict[bool, dict[str, list[View]]] = {True: defaultdict(list), False: defaultdict(list)}
        for view in views:
            weight = 3 if view.focused is None and not view.is_lossy else 1
            self.views[view.focused is not None][view.toolkit] += [view] * weight

    def _screen(self) -> tuple[Any, int, bool]:
        """Its rows, the focused one, and whether that is yet to be painted."""
        dice, way = self.dice, self.dice.random()
        view = dice.choice(dice.choice(list(self.views[way < REAL_SHARE].values())))
        able = [at for at, row in enumerate(view.rows) if row[ENABLED] >= 0]
        is_painted = REAL_SHARE <= way < REAL_SHARE + PAINTED_SHARE and bool(able)
        focused = dice.choice(able) if is_painted else view.focused
        # Whole families are kept where they fit, so that a control has as many peers as on a real screen.
        families = family_of(view.rows[:, KIND]).tolist()
        ranks = {own: dice.random() - (focused is not None and own == families[focused]) for own in set(families)}
        share = dice.choice((1, 1, 1, 0.7, 0.35))
        kept = [at for at in range(len(families)) if at == focused or dice.random() < share] or [0]
        kept = sorted(sorted(kept, key=lambda at: (at != focused, ranks[families[at]], dice.random()))[:MAX_CONTROLS])
        return view.rows[kept], NONE if focused is None else kept.index(focused), is_painted

    def batch(self, count: int) -> Batch:
        screens, numbers = [self._screen() for _ in range(count)], torch.arange(MAX_CONTROLS)
        padded = numpy.zeros((count, MAX_CONTROLS, COLUMNS), numpy.float32)
        for at, (own, _, _) in enumerate(screens):
            padded[at, : len(own)] = own
        rows = torch.from_numpy(padded)
        sizes, focused, is_painted = torch.tensor([(len(own), *more) for own, *more in screens]).T[..., None]
        present, is_focused = numbers < sizes, numbers == focused
        _add_strays(rows, present & ~is_focused)
        _add_decoys(rows, present, ~is_focused | (is_painted > 0))
        screen_numbers = torch.arange(count)[:, None]
        _paint(
            rows,
            is_focused & (is_painted > 0),
            screen_numbers,
            lambda own: own.grow_box(own.give_focus() * own.chance(0.4)),
        )
        is_misplaced = _flags(0.15, count, MAX_CONTROLS) & _flags(0.4, count, 1)
        _paint(rows, is_misplaced, screen_numbers * MAX_CONTROLS + numbers, Painter.misplace_box)
        _pass_through_display(rows)
        # A ring may make a control's state or strength be misread.
        for column in (STATE, ENABLED):
            rows[..., column] *= ~(_flags(0.03, count, MAX_CONTROLS) | is_focused & _flags(0.08, count, 1))
        is_mistaken = _flags(0.02, count, MAX_CONTROLS) & (rows[..., KIND] < SWITCH)
        rows[..., KIND] = torch.where(is_mistaken, 1 - rows[..., KIND], rows[..., KIND])
        rows[..., ENABLED] = torch.where(is_focused & _flags(0.02, count, 1), -1, rows[..., ENABLED])
        return Batch(rows, present.float(), focused[:, 0])
