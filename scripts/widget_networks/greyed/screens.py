"""Made-up screens to learn from: the widgets of one real theme, often recoloured or faded in another way."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import torch

from ..tensors import any_color, between, chance, sometimes
from .looks import (
    BUTTON,
    COLORS,
    COLUMNS,
    DARKEST,
    FIRST_COLOR,
    GROUND,
    INK,
    KIND,
    LEFT,
    MEAN,
    MOST_VIVID,
    PAGE,
    STATE,
    TEXT,
    TOP,
)
from .panels import Panel

MAX_LOOKS = 18
# How often a kind keeps its label as it is, where others fade theirs. A switch often has no label of its own.
LABELS_KEPT = (0.03, 0.03, 0.3, 0, 0)
# Of a look that is only there to fill its batch, or is a text.
NO_ANSWER = -1


@dataclass(frozen=True)
class Batch:
    looks: Any  # Screen, widget, column.
    present: Any
    disabled: Any


class Painter:
    """Changes the colours of a batch. Its methods' factors are for each screen, each kind or each widget."""

    def __init__(self, looks: Any) -> None:
        self.count, self.size = looks.shape[:2]
        self.kinds, self.states = looks[..., KIND].long(), looks[..., STATE, None, None]
        self.colors = looks[..., FIRST_COLOR:].reshape(self.count, self.size, COLORS, 3).clone()
        self.is_toggle, self.is_button = (self.kinds < BUTTON)[..., None, None], (self.kinds == BUTTON)[..., None, None]
        self.is_text = ~self.is_toggle & ~self.is_button

    def by_kind(self, values: Any) -> Any:
        return values.flatten(1).gather(1, self.kinds)[..., None, None]

    def each_shade(self, most_spread: float) -> Any:
        """Factors near 1, the same for the widgets of one kind and state."""
        spread = torch.randn(self.count, 3 * (TEXT + 1), COLORS - MEAN) * between(0, most_spread, self.count)
        alike = (3 * self.kinds + self.states[..., 0, 0].long() + 1)[..., None].expand(-1, -1, COLORS - MEAN)
        return spread.gather(1, alike).exp()[..., None]

    def fade(self, first: int, end: int, towards: int, where: Any, opacity: Any, saturation: Any = 1.0) -> None:
        own, ground = self.colors[:, :, first:end], self.colors[:, :, towards, None]
        grey = own.mean(-1, keepdim=True) + ground - ground.mean(-1, keepdim=True)
        self.colors[:, :, first:end] = torch.where(where, ground.lerp(grey.lerp(own, saturation), opacity), own)

    def fade_labels(self, where: Any, opacity: Any, saturation: Any = 1.0) -> None:
        self.fade(INK, MEAN, GROUND, where, opacity, saturation)

    def fade_faces(self, where: Any, opacity: Any, saturation: Any = 1.0) -> None:
        self.fade(MEAN, COLORS, PAGE, where, opacity, saturation)

    def vary_theme(self) -> None:
        count, kinds = self.count, TEXT + 1
        self.fade_labels(self.is_toggle, sometimes(0.12, 0.55, 1, count, 1))
        self.fade_labels(self.is_toggle, self.by_kind(sometimes(0.06, 0.75, 1, count, kinds)))
        self.fade_labels(self.is_toggle & (self.states < 0), sometimes(0.03, 0.65, 1, count, 1))
        self.fade_faces(self.is_toggle & (self.states < 0), sometimes(0.3, 0.35, 1.2, count, 1))
        self.fade_faces(self.is_toggle & (self.states < 0), self.by_kind(sometimes(0.4, 0.6, 1.5, count, kinds)))
        self.fade_faces(self.is_toggle & (self.states > 0), sometimes(0.25, 0.65, 1.1, count, 1))
        self.fade_faces(self.is_toggle, self.by_kind(sometimes(0.08, 0.5, 1, count, kinds)))
        self.fade_faces(self.is_toggle, torch.tensor(1.0), sometimes(0.1, 0, 0.4, count, 1))
        self.fade(GROUND, COLORS, PAGE, self.is_button, sometimes(0.12, 0.55, 1, count, 1))
        self.fade_labels(self.is_button, sometimes(0.15, 0.65, 1, count, 1))
        # Or the network would know a theme by its exact shades, and learn it by heart.
        self.fade_faces(~self.is_text, self.each_shade(0.4))

    def point_at(self, where: Any) -> None:
        """The focus, or the pointer, strengthens one widget."""
        shape = (self.count, self.size)
        self.fade_faces(where, between(1, 1.2, *shape))
        ring = any_color(*shape)
        is_dark = self.colors[:, :, PAGE, None].mean(-1, keepdim=True) < 128
        places = torch.arange(COLORS)[:, None]
        is_ring = (places == MOST_VIVID) | (places == torch.where(is_dark, COLORS - 1, DARKEST))
        self.colors = torch.where(where & is_ring & chance(0.6, *shape), ring, self.colors)

    def repaint_buttons(self, where: Any) -> None:
        """Panels of machines have buttons in any colour."""
        shape, page = (self.count, self.size), self.colors[:, :, PAGE, None]
        grey = page.lerp(torch.where(page.mean(-1, keepdim=True) < 128, 255.0, 0.0), between(0, 0.45, *shape))
        face = torch.where(chance(0.5, *shape), any_color(*shape) * between(0.5, 1, *shape), grey)
        is_dark = (face * torch.tensor([0.3, 0.6, 0.1])).sum(-1, keepdim=True) < between(135, 165, *shape)
        ink = torch.where(is_dark, between(225, 255, *shape), between(0, 50, *shape)).expand_as(face)
        painted = torch.cat([page, face, ink, ink, face.expand(-1, -1, COLORS - MEAN, -1)], 2)
        self.colors = torch.where(where & self.is_button, painted, self.colors)

    def flatten_buttons(self, where: Any) -> None:
        """A flat button is its letters alone."""
        page, inks = self.colors[:, :, PAGE, None], self.colors[:, :, INK:MEAN]
        is_legible = (inks[:, :, :1] - page).abs().amax(-1, keepdim=True) > 150
        flat = torch.cat([page, page, inks, page.expand(-1, -1, COLORS - MEAN, -1)], 2)
        self.colors = torch.where(where & self.is_button & is_legible, flat, self.colors)

    def grey_out(self, where: Any) -> None:
        count, kinds = self.count, TEXT + 1
        opacity, way = between(0.25, 0.7, count, 1), torch.rand(count, 1, 1, 1)
        is_alike, saturation = way < 0.45, torch.where(chance(0.5, count, 1), 1.0, between(0, 0.2, count, 1))
        saturation = torch.where(is_alike, 1.0, saturation)
        label = torch.where(is_alike, opacity, between(0.25, 0.62, count, 1))
        is_label_kept = (way > 0.85) | self.by_kind(torch.rand(count, kinds) < torch.tensor(LABELS_KEPT)) & (way < 0.78)
        self.fade_labels(where & self.is_toggle & ~is_label_kept, label, saturation)
        # Where a theme has colours for it, each part fades on its own, and a white knob may stay white.
        parts = (opacity * self.each_shade(0.45)).clamp(max=1.1)
        is_faded = where & self.is_toggle & ((way < 0.78) | (way > 0.85))
        self.fade_faces(is_faded, torch.where(is_alike, opacity, parts), saturation)
        # Some themes fill an empty mark with grey.
        page = self.colors[:, :, PAGE, None]
        grey = page.lerp(torch.where(page.mean(-1, keepdim=True) < 128, 255.0, 0.0), between(0.03, 0.15, count, 1))
        faces = self.colors[:, :, MEAN:]
        is_empty = (faces - page).abs().amax(-1, keepdim=True) < (grey - page).abs().amax(-1, keepdim=True)
        is_filled = where & self.is_toggle & ~is_alike & chance(0.3, count, 1)
        self.colors[:, :, MEAN:] = torch.where(is_filled & is_empty, grey, faces)
        self.fade(GROUND, COLORS, PAGE, where & self.is_button, opacity, saturation)
        self.fade_labels(where & self.is_button & ~is_alike, sometimes(0.4, 0.5, 1, count, 1))

    def pass_through_display(self) -> None:
        count, everywhere = self.count, torch.tensor(True)
        self.fade(
            GROUND, COLORS, PAGE, everywhere, sometimes(0.4, 0.8, 1.1, count, 1), sometimes(0.4, 0.7, 1.2, count, 1)
        )
        # A thin letter never reaches its full colour.
        self.fade_labels(everywhere, sometimes(0.25, 0.92, 1.02, count, self.size))
        tint = (any_color(count, 1) - 128) * between(0, 0.25, count, 1) * chance(0.25, count, 1)
        colors = self.colors + tint + between(-15, 15, count, 1) * chance(0.3, count, 1)
        colors = colors + torch.randn_like(colors) * between(0, 3, count, 1) * chance(0.3, count, 1)
        inverse = 255 - torch.cat([colors[:, :, :DARKEST], colors[:, :, DARKEST:].flip(2)], 2)
        self.colors = torch.where(chance(0.1, count, 1), inverse, colors).clamp(0, 255)


class Sampler:
    def __init__(self, panels: Sequence[Panel], dice: random.Random) -> None:
        self.dice = dice
        rows: list[list[float]] = [[0.0] * COLUMNS]
        self.alike: dict[tuple[str, float, bool], list[int]] = defaultdict(list)
        self.by_toolkit: dict[str, list[tuple[str, range, range, range]]] = defaultdict(list)
        for panel in panels:
            first = len(rows)
            for look, is_disabled in panel.controls:
                self.alike[panel.theme, look[KIND], is_disabled].append(len(rows))
                rows.append(look)
            ends = accumulate((len(panel.controls), len(panel.texts), len(panel.strays)), initial=first)
            rows += panel.texts + panel.strays
            controls, texts, strays = (range(*own) for own in pairwise(ends))
            self.by_toolkit[panel.toolkit] += [(panel.theme, controls, texts, strays)] * bool(controls)
        self.toolkits = [name for name in self.by_toolkit for _ in range(4 if name == "varied" else 1)]
        self.rows, self.kinds = torch.tensor(rows).float(), [row[KIND] for row in rows]

    def _screen(self, is_faded_anew: bool) -> list[tuple[int, int, int]]:
        """For each widget, the row with its place, the row with its colours, and its answer."""
        dice = self.dice
        theme, places, texts, strays = dice.choice(self.by_toolkit[dice.choice(self.toolkits)])
        share = dice.choice((0.03, 0.15, 0.22, 0.22, 0.22, 0.45))
        kept_kinds = range(TEXT) if dice.random() < 0.65 else dice.sample(range(TEXT), dice.randint(1, 3))
        kept_share = dice.choice((1, 1, 1, 0.7, 0.3))
        widgets = [(text, text, NO_ANSWER) for text in texts] if dice.random() < 0.92 else []
        for place in places:
            is_disabled = dice.random() < share
            alike = self.alike.get((theme, self.kinds[place], is_disabled and not is_faded_anew))
            if alike and self.kinds[place] in kept_kinds and dice.random() < kept_share:
                widgets.append((place, dice.choice(alike), is_disabled))
        widgets += [(stray, stray, 0) for stray in strays]
        return widgets[:MAX_LOOKS] + [(0, 0, NO_ANSWER)] * (MAX_LOOKS - len(widgets))

    def batch(self, count: int) -> Batch:
        is_faded_anew = chance(0.5, count, 1)
        places, rows, disabled = torch.tensor([self._screen(own) for own in is_faded_anew.flatten().tolist()]).unbind(2)
        looks = self.rows[rows]
        looks[..., LEFT : TOP + 1] = self.rows[places][..., LEFT : TOP + 1]
        # Not every screen has a column for each kind.
        looks[..., LEFT] *= ~chance(0.12, count)[..., 0]
        looks[..., LEFT] += torch.rand(count, MAX_LOOKS) * 900 * chance(0.12, count)[..., 0]
        painter = Painter(looks)
        painter.repaint_buttons(is_faded_anew & chance(0.35, count, 1) & chance(0.6, count, MAX_LOOKS))
        painter.flatten_buttons(is_faded_anew & chance(0.3, count, 1) & chance(0.3, count, MAX_LOOKS))
        painter.vary_theme()
        painter.grey_out(is_faded_anew & (disabled == 1)[..., None, None])
        painter.point_at((disabled == 0)[..., None, None] & chance(0.012, count, MAX_LOOKS))
        painter.pass_through_display()
        looks[..., FIRST_COLOR:] = painter.colors.flatten(2)
        # A faint widget's kind or state may be misread.
        looks[..., STATE] *= torch.rand(count, MAX_LOOKS) > 0.02
        is_mistaken = (torch.rand(count, MAX_LOOKS) < 0.015) & (looks[..., KIND] < BUTTON)
        looks[..., KIND] = torch.where(is_mistaken, torch.randint(BUTTON, (count, MAX_LOOKS)), looks[..., KIND])
        return Batch(looks, rows > 0, disabled)
