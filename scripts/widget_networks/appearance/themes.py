"""Draws controls as another theme may, and greys them out in more ways than the toolkits at hand have."""

from typing import Any

import torch

from .canvas import FAR, Canvas, band
from .patches import GROUND
from .rings import color_edge


def _fade(canvas: Canvas, cover: Any, ground: Any, opacity: Any, saturation: Any) -> None:
    offsets = canvas.colors - ground
    canvas.paint(ground + offsets.mean(-1, keepdim=True).lerp(offsets, saturation) * opacity, cover)


def fade_label(canvas: Canvas, opacity: Any, saturation: Any = 1.0) -> None:
    _fade(canvas, canvas.is_label & (canvas.rises < 9), canvas.colors[:, GROUND, None], opacity, saturation)


def restyle(canvas: Canvas) -> None:
    """For one kind in one state."""
    depths, face, is_on = canvas.depths(), canvas.face() * ~canvas.is_button, canvas.state > 0
    strength = torch.where(is_on, canvas.sometimes(0.3, 0.7, 1.1), canvas.sometimes(0.6, 0.45, 1.7))
    _fade(canvas, face, canvas.page, strength, canvas.sometimes(0.08, 0, 0.4))
    canvas.paint(canvas.page + (canvas.colors - canvas.page).roll(1, -1), face * canvas.chance(0.08))
    color_edge(canvas, canvas.chance(0.15), depths, canvas.color())
    canvas.paint(canvas.color(), canvas.chance(0.08) * band(depths, -canvas.length(1, 2), 0.0))
    is_empty = (canvas.contrast() < 6) & (depths < -1) & ~canvas.is_button
    canvas.paint(canvas.color(), (is_empty & canvas.chance(0.15)) * canvas.between(0.03, 0.15))
    shadow = (1 - depths / canvas.between(1.5, 6)).clamp(0, 1) * (depths > 0) * canvas.between(0.05, 0.3)
    canvas.paint(0.0, canvas.chance(0.15) * torch.where(canvas.is_low, shadow, shadow**1.5))
    canvas.colors.clamp_(0, 255)


def repaint_button(canvas: Canvas) -> None:
    """Panels of machines have buttons in any colour, filled or outlined, or with no face."""
    way, depths, old = canvas.between(0, 1), canvas.depths(), canvas.colors
    is_filled, is_grey = way < 0.65, canvas.chance(0.4)
    color = torch.where(is_grey, canvas.grey(0, 0.4), canvas.accent * canvas.sometimes(0.4, 0.6, 1))
    fill = torch.where(is_filled, color, canvas.page)
    is_dark = (fill * torch.tensor([0.3, 0.6, 0.1])).sum(-1, keepdim=True) < canvas.between(135, 165)
    ink = torch.where(is_dark, canvas.between(220, 255), canvas.between(0, 70)).expand_as(fill)
    is_accent_legible = (canvas.accent - canvas.page).abs().amax(-1, keepdim=True) > 150
    ink = torch.where(~is_filled & ~is_grey & is_accent_legible, canvas.accent, ink)
    canvas.paint(canvas.page, canvas.face())
    canvas.paint(fill, band(depths, -FAR, 0.0))
    has_border = torch.where(is_filled, canvas.chance(0.35), way < 0.9)
    border = torch.where(is_filled | is_grey, fill.lerp(canvas.ink, canvas.between(0.1, 0.6)), canvas.accent)
    canvas.paint(border, has_border * band(depths, -canvas.length(1, 2), 0.0))
    canvas.letter(canvas.is_button, fill, ink, old)


def _fill_with_grey(canvas: Canvas, where: Any, old: Any) -> None:
    """One grey takes the place of every colour."""
    face, grey, contrast = canvas.face(), canvas.grey(0.05, 0.28), canvas.contrast()
    cover = contrast / (contrast * face * ~canvas.is_label).amax(1, keepdim=True).clamp(min=1)
    canvas.paint(canvas.page.lerp(grey, (1.5 * cover).clamp(max=1)), where * face)
    ground = canvas.colors[:, GROUND, None]
    canvas.letter(where & canvas.is_button, ground, ground.lerp(canvas.ink, canvas.between(0.2, 0.5)), old)


def grey_out(canvas: Canvas) -> None:
    way, opacity, face = canvas.between(0, 1), canvas.between(0.25, 0.7), canvas.face()
    is_see_through, is_grey, is_face_kept = way < 0.42, (way >= 0.7) & (way < 0.92), way >= 0.92
    saturation = torch.where(is_see_through | canvas.chance(0.4), 1.0, canvas.between(0, 0.3))
    # A switch often has no label of its own.
    is_label_kept = canvas.chance(0.08) | canvas.is_switch & canvas.chance(0.2)
    is_label_faded = torch.where(canvas.is_button, ~is_see_through & canvas.chance(0.5), ~is_label_kept) | is_face_kept
    _fill_with_grey(canvas, is_grey, canvas.colors)
    # Where a theme has colours for it, strong and faint parts fade unequally.
    unequal = (opacity * (canvas.between(-1, 0.7) * (canvas.contrast() / 128 - 1)).exp()).clamp(max=1)
    is_faded = ~is_grey & ~is_face_kept
    _fade(canvas, face * is_faded, canvas.page, torch.where(is_see_through, opacity, unequal), saturation)
    # Some themes fill an empty mark with grey.
    is_empty = (canvas.contrast() < 6) & (canvas.depths() < -1) & canvas.is_toggle
    canvas.paint(canvas.grey(0.03, 0.15), is_empty & ~is_see_through & canvas.chance(0.35))
    label = torch.where(is_see_through, opacity, canvas.between(0.25, 0.62))
    label = torch.where(canvas.is_button & ~is_face_kept, canvas.between(0.6, 1), label)
    fade_label(canvas, torch.where(is_label_faded, label, 1.0), torch.where(is_label_faded, saturation, 1.0))
