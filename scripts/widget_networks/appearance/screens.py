"""Screens to learn from: the controls of one real theme, often restyled, greyed out or focused in another way."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy
import torch
from torch.nn import functional

from ..tensors import between, chance, sometimes
from . import rings, themes
from .canvas import Canvas
from .examples import MAX_CONTROLS, Examples
from .panels import CONDITIONS, DISABLED, ENABLED, FOCUSED, STRAY
from .patches import (
    BUTTON,
    FIRST_ACROSS_LABEL,
    HAS_LABEL,
    KIND,
    KINDS,
    MIDDLE_X,
    MIDDLE_Y,
    PUREST_INK,
    SIDE,
    STATE,
    SWITCH,
    TEXT,
)

NONE = MAX_CONTROLS
FAMILIES = 5
# Of the screens: those with their toolkit's own focus, those with a painted one, and those that are greyed out anew.
REAL_FOCUS_SHARE, PAINTED_FOCUS_SHARE, GREYED_ANEW_SHARE = 0.4, 0.25, 0.45
DISABLED_SHARES = (0.03, 0.15, 0.22, 0.22, 0.22, 0.45)


def family_of(kinds: Any) -> Any:
    """Marks, switches, buttons, entries and texts."""
    return (kinds - 1).clamp(0, 3) + (kinds == TEXT)


class Batch(NamedTuple):
    """Each has a screen as its first axis, and all but the last a control as its second."""

    facts: Any
    colors: Any
    present: Any
    is_disabled: Any
    focused: Any


def _flags(share: float, *shape: int) -> Any:
    return torch.rand(*shape) < share


def _one_of(values: tuple[float, ...], count: int) -> Any:
    return torch.tensor(values)[torch.randint(len(values), (count, 1))]


def _paint(batch: Batch, where: Any, styles: Any, change: Callable[[Canvas], object]) -> None:
    places = (where & batch.present).nonzero(as_tuple=True)
    if len(places[0]):
        canvas = Canvas(batch.facts[places], batch.colors[places], styles.expand_as(batch.present)[places])
        change(canvas)
        batch.facts[places], batch.colors[places] = canvas.facts, canvas.colors


def _vary_theme(batch: Batch, is_real: Any) -> None:
    """`is_real` are those whose own look has to stay in step with that of their peers."""
    count, kinds, states = len(batch.facts), batch.facts[..., KIND].long(), batch.facts[..., STATE].long()
    screens, each = torch.arange(count)[:, None], torch.arange(count * MAX_CONTROLS).view(count, -1)
    by_kind = screens * len(KINDS) + kinds
    groups, is_control = 3 * by_kind + states + 1, kinds != TEXT
    is_restyled = _flags(0.5, 3 * count * len(KINDS))[groups] & _flags(0.5, count, 1) & is_control
    _paint(batch, is_restyled, groups, themes.restyle)
    is_repainted = (kinds == BUTTON) & ~is_real & _flags(0.3, count, 1) & _flags(0.65, count, MAX_CONTROLS)
    styles = torch.where(_flags(0.6, count, 1), each[:, :1] + torch.randint(2, each.shape), each)
    _paint(batch, is_repainted, styles, themes.repaint_button)
    is_grey = _flags(0.1, count, 1) & (kinds < BUTTON) | _flags(0.04, count * len(KINDS))[by_kind]
    is_grey |= _flags(0.02, count, 1) & (states < 0)
    _paint(batch, is_grey, screens, lambda own: themes.fade_label(own, own.between(0.62, 1)))


def _add_decoys(batch: Batch, is_free: Any) -> None:
    """`is_free` says which controls may be changed one by one."""
    count, kinds = len(batch.facts), batch.facts[..., KIND]
    screens, each = torch.arange(count)[:, None], torch.arange(count * MAX_CONTROLS).view(count, -1)
    family, is_free = family_of(kinds), is_free & (kinds != TEXT)
    _paint(batch, is_free & (kinds == BUTTON) & _flags(0.02, *each.shape), each, rings.select_tab)
    _paint(batch, is_free & (kinds > BUTTON) & _flags(0.04, *each.shape), each, rings.mark_invalid)
    # What all of a family have, or all that are on, is the theme's style.
    is_styled = (family == torch.randint(FAMILIES - 1, (count, 1))) & _flags(0.15, count, 1) & batch.present
    is_styled &= (batch.facts[..., STATE] > 0) | _flags(0.75, count, 1)
    is_styled &= (is_styled.sum(1, keepdim=True) > 1) & (is_free | ~is_styled).all(1, keepdim=True)
    _paint(batch, is_styled, screens, rings.give_focus)
    is_striped = (kinds < BUTTON) & (each % 2 == 0) & _flags(0.03, count, 1)
    _paint(batch, is_striped, screens, lambda own: rings.tint_row(own, torch.tensor(True), own.between(0.02, 0.08)))
    is_misplaced = _flags(0.1, *each.shape) & _flags(0.3, count, 1) & (kinds != TEXT)
    _paint(batch, is_misplaced, each, lambda own: own.grow_box(own.length(-3, 2.4)))


def _through_display(colors: Any) -> Any:
    count = len(colors)
    # An edge falls between pixels in another way on each control, and a grabber blurs its colour most.
    is_blurred = _flags(0.3, count)
    patches = colors[is_blurred, :, :FIRST_ACROSS_LABEL].unflatten(2, (SIDE, SIDE)).flatten(0, 1).permute(0, 3, 1, 2)
    edged, pair = functional.pad(patches, (1, 1, 1, 1), "replicate"), (slice(-2), slice(2, None))
    steps = torch.stack([edged[..., 1:-1, own] for own in pair] + [edged[..., own, 1:-1] for own in pair]) - patches
    spread = (steps * torch.rand(4, len(patches), 1, 1, 1) * 0.2).sum(0)
    patches = patches + spread + (spread - spread.mean(1, keepdim=True)) * chance(0.5, len(patches), 1)
    colors[is_blurred, :, :FIRST_ACROSS_LABEL] = patches.permute(0, 2, 3, 1).reshape(-1, MAX_CONTROLS, SIDE**2, 3)
    # A thin letter never reaches its full colour.
    inks, ground = colors[:, :, PUREST_INK:], colors[:, :, PUREST_INK - 1, None]
    inks[:] = ground.lerp(inks, sometimes(0.25, 0.92, 1.02, count, MAX_CONTROLS))
    # Any hue, and a page that is light or dark.
    order = torch.where(chance(0.5, count), torch.rand(count, 1, 3).argsort(-1), torch.arange(3))
    mixing = torch.eye(3)[order[:, 0]].lerp(torch.full((3, 3), 1 / 3), 1 - sometimes(0.3, 0.6, 1.15, count))
    mixing = mixing * sometimes(0.4, 0.78, 1.1, count) * torch.where(chance(0.12, count), -1, 1)
    shift = 128 + torch.randn(count, 1, 3) * 10 * chance(0.3, count)
    mixed = torch.baddbmm(shift, colors.flatten(1, 2) - 128, mixing)
    mixed += torch.randn_like(mixed) * between(0, 2.5, count) * chance(0.2, count)
    return mixed.clamp_(0, 255).round_().view(colors.shape)


class Sampler:
    def __init__(self, examples: Examples, is_learnt: Any) -> None:
        """`is_learnt` is for each screen."""
        self.facts, self.colors, self.kinds, self.conditions, in_theme, self.controls = map(torch.tensor, examples[:6])
        # The controls of one theme and kind may stand in for each other.
        self.groups = (in_theme * (STRAY + 1) + self.kinds) * len(CONDITIONS)
        keys = self.groups + self.conditions
        self.by_key, self.counts = keys.argsort(), keys.bincount(minlength=int(self.groups.max()) + len(CONDITIONS))
        self.starts = self.counts.cumsum(0) - self.counts
        toolkits = torch.tensor(numpy.unique(examples.toolkits, return_inverse=True)[1])
        # A toolkit with many screens counts no more than another.
        usable = [torch.tensor(is_learnt), torch.tensor(is_learnt) & (self.conditions[self.controls] == FOCUSED).any(1)]
        self.weights = [own / toolkits.bincount(own.float()).clamp(min=1)[toolkits] for own in usable]

    def real(self, screens: Any) -> Batch:
        rows = self.controls[screens]
        is_focused = functional.pad(self.conditions[rows] == FOCUSED, (0, 1), value=True)
        facts, colors = self.facts[rows].float(), self.colors[rows].float()
        return Batch(facts, colors, rows > 0, self.conditions[rows] == DISABLED, is_focused.long().argmax(1))

    def _stand_ins(self, places: Any, conditions: Any) -> Any:
        """Where the theme has none in that condition, an enabled one. Where it has none of those either, none."""
        groups = self.groups[places]
        keys = torch.where(self.counts[groups + conditions] > 0, groups + conditions, groups + ENABLED)
        numbers = self.starts[keys] + (torch.rand(places.shape) * self.counts[keys]).long()
        return self.by_key[numbers.clamp(max=len(self.by_key) - 1)] * (self.counts[keys] > 0) * (places > 0)

    def _places(self, has_real_focus: Any) -> Any:
        """The controls of a real screen, or a part of them."""
        count = len(has_real_focus)
        any_screen, with_focus = (own.multinomial(count, replacement=True) for own in self.weights)
        places = self.controls[torch.where(has_real_focus[:, 0], with_focus, any_screen)]
        has_kind = (_flags(0.65, count, 1) | _flags(0.4, count, STRAY + 1)).gather(1, self.kinds[places])
        is_kept = has_kind & (torch.rand(places.shape) < _one_of((1, 1, 1, 0.7, 0.35), count))
        is_kept = torch.where(self.kinds[places] == TEXT, _flags(0.9, count, 1), is_kept)
        return places * (is_kept | (self.conditions[places] == FOCUSED))

    def batch(self, count: int) -> Batch:
        way, screens, numbers = torch.rand(count, 1), torch.arange(count)[:, None], torch.arange(MAX_CONTROLS)
        has_real_focus, is_anew = way < REAL_FOCUS_SHARE, _flags(GREYED_ANEW_SHARE, count, 1)
        places = self._places(has_real_focus)
        kinds, lots = self.kinds[places], torch.rand(places.shape)
        lots = torch.where(has_real_focus, (self.conditions[places] == FOCUSED).float(), lots * (kinds < TEXT))
        is_focused = (numbers == (lots * (places > 0)).argmax(1, keepdim=True)) & (kinds < TEXT)
        is_focused &= way < REAL_FOCUS_SHARE + PAINTED_FOCUS_SHARE
        is_disabled = (torch.rand(places.shape) < _one_of(DISABLED_SHARES, count)) & (kinds <= BUTTON) & ~is_focused
        wanted = torch.where(
            is_focused & has_real_focus, FOCUSED, torch.where(is_disabled & ~is_anew, DISABLED, ENABLED)
        )
        rows = self._stand_ins(places, wanted)
        is_focused, is_real, facts = is_focused & (rows > 0), self.conditions[rows] != ENABLED, self.facts[rows].float()
        is_disabled &= is_real | is_anew
        facts[..., MIDDLE_X : MIDDLE_Y + 1] = self.facts[places][..., MIDDLE_X : MIDDLE_Y + 1]
        focused = functional.pad(is_focused, (0, 1), value=True).long().argmax(1)
        batch = Batch(facts, self.colors[rows].float(), rows > 0, is_disabled, focused)
        _vary_theme(batch, is_real)
        styles = screens * FAMILIES + family_of(facts[..., KIND].long()) * _flags(0.35, count, 1)
        _paint(batch, is_disabled & ~is_real, styles, themes.grey_out)
        _add_decoys(batch, ~(is_focused & is_real) & ~is_disabled)
        _paint(batch, is_focused & ~is_real, screens, lambda own: own.grow_box(rings.give_focus(own) * own.chance(0.4)))
        # Not every screen has a column for each kind.
        facts[..., MIDDLE_X] *= ~_flags(0.12, count, 1)
        facts[..., MIDDLE_X] += torch.rand(places.shape) * 900 * _flags(0.12, count, 1)
        # The kind or the state of a faint control, or of one with a ring, may be misread.
        facts[..., STATE] *= ~(_flags(0.02, *places.shape) | is_focused & _flags(0.05, count, 1))
        is_mistaken = _flags(0.02, *places.shape) & (facts[..., KIND] < SWITCH)
        facts[..., KIND] = torch.where(is_mistaken, 1 - facts[..., KIND], facts[..., KIND])
        return batch._replace(colors=_through_display(batch.colors))


def is_asked(batch: Batch) -> Any:
    """Of which controls benchpilot asks whether they are disabled."""
    return batch.present & (batch.facts[..., KIND] <= BUTTON) & (batch.facts[..., HAS_LABEL] > 0)
