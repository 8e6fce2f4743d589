"""Patches to paint on: where each of their colours lies, and random factors that are the same for one style."""

from typing import Any

import torch

from ..tensors import any_color
from .patches import (
    AROUND_LABEL,
    BUTTON,
    FIRST_ACROSS_LABEL,
    GROUND,
    HEIGHT,
    INKS,
    KIND,
    MIDDLE,
    OUTSIDE,
    PAGE,
    PUREST_INK,
    RADIO,
    RIM,
    SIDE,
    STATE,
    SWITCH,
    WIDTH,
)

FAR = 99.0
# From the edge outwards, the middles of the samples.
_OUTER = [(low + high) / 2 for low, high in zip((0, *OUTSIDE), OUTSIDE)]
_AROUND = [(low + high) / 2 for low, high in zip((0, *AROUND_LABEL), AROUND_LABEL)]


def _distances(length: Any) -> Any:
    """Of the samples of one axis from the nearer edge. They are negative inside."""
    rim = (length / (2 * RIM + MIDDLE)).clamp(max=1)
    middle = RIM * rim + (torch.arange(MIDDLE // 2) + 0.5) * (length - 2 * RIM * rim) / MIDDLE
    half = torch.cat([torch.tensor(_OUTER[::-1]).expand(len(length), -1), -(torch.arange(RIM) + 0.5) * rim, -middle], 1)
    return torch.cat([half, half.flip(1)], 1)


def band(depths: Any, start: Any, end: Any) -> Any:
    """How much of each sample lies between the two."""
    reach = 0.5 + (depths - 3.5).clamp(0, 6) / 6
    return (((depths + reach).clamp(max=end) - (depths - reach).clamp(min=start)) / (2 * reach)).clamp(0, 1)


class Canvas:
    """Each of its arrays has a control, a colour and a channel as its axes."""

    def __init__(self, facts: Any, colors: Any, styles: Any) -> None:
        self.facts, self.colors, self.styles, self.count = facts, colors, styles, int(styles.max()) + 1
        self.kind, self.state, self.height = (facts[:, column, None, None] for column in (KIND, STATE, HEIGHT))
        self.is_toggle, self.is_switch = self.kind < BUTTON, self.kind == SWITCH
        self.is_button, self.is_entry = self.kind == BUTTON, self.kind > BUTTON
        self.page = colors[:, PAGE, None].clone()
        self.ink = torch.where(self.page.mean(-1, keepdim=True) < 128, 255.0, 0.0).expand_as(self.page)
        self.accent = self.any_color() * self.between(0.65, 1)
        numbers = torch.arange(colors.shape[1])[:, None]
        self.is_patch, self.is_ink = numbers < FIRST_ACROSS_LABEL, numbers >= PUREST_INK
        self.is_across_label = ~self.is_patch & (numbers < PAGE)
        self.is_label = ~self.is_patch & (numbers != PAGE)
        self.is_left = numbers % SIDE < SIDE // 2
        self.is_low = torch.where(self.is_patch, numbers >= SIDE * SIDE // 2, numbers >= PAGE - len(AROUND_LABEL))
        # How far above or below the middle of the label.
        rises = [0.0] * FIRST_ACROSS_LABEL + _AROUND[::-1] + _AROUND + [FAR] + [0.0] * (1 + len(INKS))
        self.rises = torch.tensor(rises)[:, None]
        self.columns, self.rows = (_distances(facts[:, own, None].clamp(min=4)) for own in (WIDTH, HEIGHT))
        beside = torch.where(self.is_toggle, FAR, self.rises[FIRST_ACROSS_LABEL:] - self.height / 2)
        self.across = torch.cat([self.columns.repeat(1, SIDE)[..., None], torch.full_like(beside, -FAR)], 1)
        self.down = torch.cat([self.rows.repeat_interleave(SIDE, 1)[..., None], beside], 1)

    def chance(self, share: Any) -> Any:
        return self.between(0, 1) < share

    def between(self, low: float, high: float) -> Any:
        return torch.empty(self.count, 1, 1).uniform_(low, high)[self.styles]

    def sometimes(self, share: Any, low: float, high: float) -> Any:
        return torch.where(self.chance(share), self.between(low, high), 1.0)

    def length(self, low: float, high: float) -> Any:
        length = self.between(low, high)
        return torch.where(self.chance(0.6), length.round(), length)

    def any_color(self) -> Any:
        return any_color(self.count)[self.styles]

    def grey(self, low: float, high: float) -> Any:
        return self.page.lerp(self.ink, self.between(low, high))

    def color(self) -> Any:
        return torch.where(self.chance(0.3), self.grey(0.5, 1), self.accent)

    def depths(self) -> Any:
        """From the control's outline, whose corners are guessed. They are negative inside."""
        is_round = ((self.kind == RADIO) | self.is_switch) & self.chance(0.9) | self.is_button & self.chance(0.15)
        radius = torch.where(is_round, self.height / 2, self.length(0, 5))
        across, down = self.across + radius, self.down + radius
        return across.relu().hypot(down.relu()) + across.maximum(down).clamp(max=0) - radius

    def face(self) -> Any:
        """With a shadow, and a border that the box may have left out. A button's letters are on it."""
        return ((3.5 - self.across.maximum(self.down)) / 1.5).clamp(0, 1)

    def contrast(self) -> Any:
        return (self.colors - self.page).abs().amax(-1, keepdim=True)

    def paint(self, color: Any, cover: Any) -> None:
        self.colors = self.colors + (color - self.colors) * cover

    def letter(self, where: Any, ground: Any, ink: Any, old: Any) -> None:
        """Paints the label again. `old` are the colours that it had."""
        strength = (old - old[:, GROUND, None]).abs().amax(-1, keepdim=True)
        cover = (strength / strength[:, PUREST_INK, None].clamp(min=1)).clamp(max=1) * self.between(0.9, 1)
        self.paint(ground.lerp(ink, cover), where & self.is_label & (self.rises < 7))

    def grow_box(self, by: Any) -> None:
        """As if its box had been found so much larger on each side."""
        sources = []
        for own in (self.rows, self.columns):
            half = own[:, : SIDE // 2]
            wanted = half + by[:, 0] * (1 - half / half[:, -1:]).clamp(max=1)
            nearest = (wanted[..., None] - half[:, None]).abs().argmin(2)
            sources.append(torch.cat([nearest, SIDE - 1 - nearest.flip(1)], 1))
        moved = (sources[0][:, :, None] * SIDE + sources[1][:, None]).flatten(1)[..., None].expand(-1, -1, 3)
        self.colors[:, :FIRST_ACROSS_LABEL] = self.colors.gather(1, moved)
        self.facts[:, WIDTH : HEIGHT + 1] += (2 * by[:, 0]).round()
