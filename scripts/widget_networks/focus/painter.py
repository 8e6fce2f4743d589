"""Paints rings, halos and tints on profiles, in more ways than the toolkits at hand have."""

from typing import Any

import torch

from ..lines import CHANNELS
from ..tensors import any_color, between, chance, sometimes
from .profiles import BUTTON, FIRST_SAMPLE, HEIGHT, KIND, REACH, SAMPLES, SIDES, STATE, SWITCH

# Of each sample's middle, from the edge.
PLACES = (torch.arange(SAMPLES) - REACH + 0.5)[:, None]


def _sides(*numbers: int) -> Any:
    return torch.isin(torch.arange(SIDES), torch.tensor(numbers))[:, None, None]


BOX, TEXT, BOTTOM = _sides(0, 1, 2, 3, 4, 5), _sides(6, 7), _sides(3, 5, 7)
LEFT_END, RIGHT_END = _sides(0, 2, 3), _sides(1, 4, 5)


def _band(start: Any, end: Any) -> Any:
    """How much of each sample lies between the two."""
    return ((PLACES + 0.5).minimum(torch.as_tensor(end)) - (PLACES - 0.5).maximum(torch.as_tensor(start))).clamp(0, 1)


class Painter:
    """Has a row for each control. Those of one style get the same random factors."""

    def __init__(self, rows: Any, styles: Any) -> None:
        self.rows, self.styles, self.count = rows.clone(), styles, int(styles.max()) + 1
        self.profiles = self.rows[:, FIRST_SAMPLE:].unflatten(1, (SIDES, SAMPLES, CHANNELS))
        self.colors = self.profiles[..., :3]
        kind, self.state, self.height = (rows[:, column, None, None, None] for column in (KIND, STATE, HEIGHT))
        self.is_toggle, self.is_switch, self.is_button = kind < BUTTON, kind == SWITCH, kind == BUTTON
        self.is_entry = kind > BUTTON
        self.page = self.colors[:, :6, REACH + 2 : REACH + 9].flatten(1, 2).median(1).values[:, None, None]
        self.ink = torch.where(self.page.mean(-1, keepdim=True) < 128, 255.0, 0.0).expand_as(self.page)
        self.edges = BOX | ~self.is_toggle
        self.accent = any_color(self.count, 1)[styles] * self.between(0.65, 1)

    def chance(self, share: float) -> Any:
        return chance(share, self.count, 1)[self.styles]

    def between(self, low: float, high: float) -> Any:
        return between(low, high, self.count, 1)[self.styles]

    def sometimes(self, share: float, low: float, high: float) -> Any:
        return sometimes(share, low, high, self.count, 1)[self.styles]

    def length(self, low: float, high: float) -> Any:
        length = self.between(low, high)
        return torch.where(self.chance(0.6), length.round(), length)

    def color(self) -> Any:
        return torch.where(self.chance(0.3), self.ink.lerp(self.page, self.between(0, 0.5)), self.accent)

    def paint(self, color: Any, cover: Any) -> None:
        self.colors += (color - self.colors) * cover

    def bareness(self) -> Any:
        return (1.3 - (self.colors - self.page).abs().amax(-1, keepdim=True) / 20).clamp(0, 1)

    def frame(self, where: Any, start: Any, width: Any, opacity: Any) -> None:
        is_dotted, color = self.chance(0.2) & (width < 2.2), self.color()
        cover = where * _band(start, start + width) * opacity
        jumps = (color - self.colors)[..., 1:2].abs() * self.between(0.2, 0.9)
        self.profiles[..., 3:] += cover * is_dotted * jumps
        self.paint(color, cover * torch.where(is_dotted, 0.5, 1.0))

    def ring(self, where: Any) -> Any:
        """Returns how far it reaches."""
        is_inside = ~self.is_toggle & self.chance(0.2)
        start = torch.where(is_inside, self.length(-5, -1), self.length(0, 3.4) * self.chance(0.55))
        width = self.length(1, 4.2)
        self.frame(where & self.edges, start, width, torch.where(width > 1.6, self.sometimes(0.45, 0.15, 0.6), 1.0))
        is_double = where & self.edges & self.chance(0.08)
        self.paint(self.color(), is_double * _band(start + width, start + width + 2))
        return (start + width).clamp(min=0) * where

    def glow(self, where: Any, color: Any) -> None:
        fading = (1 - PLACES / self.between(3, 9)).clamp(min=0) ** self.between(1, 2)
        self.paint(color, (where & self.edges & (PLACES > 0)) * fading * self.between(0.15, 0.7))

    def halo(self, where: Any) -> Any:
        knob = torch.where(self.state > 0, RIGHT_END, LEFT_END)
        reach, sides = self.length(3, 12), torch.where(self.is_switch, knob, BOX)
        cover = _band(-99.0, reach) * torch.where(PLACES > 0, 1.0, self.bareness())
        self.paint(self.color(), (where & sides) * cover * self.between(0.07, 0.3))
        return reach * (where & ~self.is_switch)

    def frame_label(self, where: Any) -> None:
        """With or without its mark."""
        offset, has_mark = self.length(0, 5), self.chance(0.6)
        start = torch.where(TEXT, offset + (self.height / 2 - 6).clamp(min=1) * has_mark, offset)
        sides = TEXT | torch.where(has_mark, ~_sides(1), _sides(1))
        self.frame(where & sides, start, self.length(1, 2.4), self.sometimes(0.3, 0.3, 1))

    def color_edge(self, where: Any, color: Any) -> None:
        strength = (self.colors - self.page).abs().amax(-1, keepdim=True) * _band(-3.0, 2.0)
        cover = strength / strength.amax(2, keepdim=True).clamp(min=12)
        # Of a filled face, only the rim.
        rim = (cover - 0.8 * cover.roll(-2, 2).minimum(cover.roll(2, 2) + 0.1) * 1.2).clamp(0, 1)
        self.paint(color, (where & self.edges) * rim * self.sometimes(0.3, 0.45, 1))

    def tint_face(self, where: Any, color: Any, opacity: Any) -> None:
        self.paint(color, (where & self.edges) * _band(-99.0, -self.length(0, 1.4)) * opacity)

    def tint_row(self, where: Any, opacity: Any) -> None:
        reach = self.length(2, 16)
        rows = torch.where(TEXT, _band(-99.0, reach + self.height / 2 - 6), _band(-99.0, reach))
        self.paint(self.color(), where * torch.where(_sides(0, 1), 1.0, rows) * self.bareness() * opacity)

    def grow_box(self, by: Any) -> None:
        shift = by.round() * self.edges
        places = (torch.arange(SAMPLES)[:, None] + shift).clamp(0, SAMPLES - 1).long()
        self.profiles[:] = self.profiles.gather(2, places.expand_as(self.profiles))
        self.rows[:, HEIGHT] += 2 * by.round().flatten()

    def give_focus(self) -> Any:
        way, has_colored_edge = self.between(0, 1), self.chance(0.3) | self.is_entry & self.chance(0.6)
        has_ring, has_glow = way < 0.5, (way >= 0.5) & (way < 0.6)
        has_halo, has_frame = (
            self.is_toggle & (way >= 0.6) & (way < 0.77),
            self.is_toggle & (way >= 0.77) & (way < 0.89),
        )
        is_row = self.is_toggle & (way >= 0.89) & (way < 0.94)
        is_underlined = self.is_entry & (way >= 0.6) & (way < 0.72)
        is_tinted = self.is_button & (way >= 0.85)
        has_colored_edge |= (way >= 0.94) & ~self.is_button | self.is_entry & (way >= 0.72)
        has_ring |= self.is_button & (way >= 0.6) & ~is_tinted
        self.color_edge(has_colored_edge & ~is_underlined, self.color())
        shade = torch.where(self.chance(0.5), self.color(), 255.0 * self.chance(0.5))
        self.tint_face(is_tinted | ~self.is_toggle & self.chance(0.15), shade, self.between(0.05, 0.2))
        self.paint(self.accent, (is_underlined & BOTTOM) * _band(-self.length(1, 3), self.length(0, 1)))
        self.glow(has_glow, self.color())
        self.frame_label(has_frame)
        self.tint_row(is_row, self.between(0.12, 0.8))
        return self.ring(has_ring) + self.halo(has_halo)

    def repaint_buttons(self) -> None:
        """In any colour, filled or outlined, or with no face."""
        way, color = self.between(0, 1), torch.where(self.chance(0.3), self.ink.lerp(self.page, 0.8), self.color())
        face = _band(-99.0, self.length(0, 1.4) * self.chance(0.3))
        letters = (self.colors[:, :, :REACH] - self.colors[:, :, REACH - 4, None]).abs().amax(-1, keepdim=True) / 255
        letters = torch.cat([letters, torch.zeros_like(letters)], 2) * (PLACES < -4)
        self.paint(torch.where(way < 0.65, color, self.page), face)
        self.paint(torch.where(way < 0.65, 255.0 * (color.mean(-1, keepdim=True) < 150), color), letters)
        self.paint(color, ((way >= 0.65) & (way < 0.9)) * _band(-self.length(1, 2), 0.0))

    def restyle(self) -> None:
        """As a theme may, for one kind in one state."""
        self.paint(self.page, _band(-99.0, 1.5) * (1 - self.sometimes(0.6, 0.35, 1.8)))
        self.color_edge(self.chance(0.3), self.color())
        self.tint_face(self.chance(0.2), self.color(), self.between(0.05, 0.9))
        self.frame(self.chance(0.15) & self.edges, -self.length(1, 2), self.length(1, 2), 1.0)
        shadow = (1 - PLACES / self.between(1.5, 6)).clamp(min=0) * (PLACES > 0) * self.between(0.05, 0.3)
        self.paint(0.0, (self.chance(0.2) & self.edges) * torch.where(BOTTOM, shadow, shadow**1.5))
        self.colors.clamp_(0, 255)

    def misplace_box(self) -> None:
        """It may have been found inside the border, or around a dot or a knob alone."""
        self.grow_box(torch.where(self.is_toggle, self.between(-5, 2), self.between(-3, 3)))

    def select_tab(self) -> None:
        self.tint_face(self.chance(0.6), self.color(), self.between(0.05, 0.35))
        self.paint(self.accent, BOTTOM * _band(-self.length(1, 3), self.length(0, 3)))

    def mark_invalid(self) -> None:
        red = torch.tensor([225.0, 50, 55]) + torch.randn_like(self.page) * 15
        self.color_edge(torch.tensor(True), red)
        self.glow(self.chance(0.2), red)
