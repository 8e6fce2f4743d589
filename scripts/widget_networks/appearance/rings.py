"""Paints the keyboard's focus, in more ways than the toolkits at hand have, and what only looks like it."""

from typing import Any

import torch

from .canvas import FAR, Canvas, band


def _bareness(canvas: Canvas) -> Any:
    return (1.3 - canvas.contrast() / 20).clamp(0, 1)


def _frame(canvas: Canvas, where: Any, depths: Any, width: Any, opacity: Any) -> None:
    """It begins at a depth of 0. A dotted one is fainter in a patch."""
    canvas.paint(canvas.color(), where * band(depths, 0.0, width) * opacity * canvas.sometimes(0.2, 0.4, 0.6))


def _ring(canvas: Canvas, where: Any, depths: Any) -> Any:
    """Returns how far it reaches."""
    is_inside = canvas.chance(torch.where(canvas.is_toggle, 0.06, 0.2))
    start = torch.where(is_inside, canvas.length(-4.4, -1), canvas.length(0, 3.4) * canvas.chance(0.55))
    width = canvas.length(1, 4.2)
    _frame(canvas, where, depths - start, width, torch.where(width > 1.6, canvas.sometimes(0.45, 0.15, 0.6), 1.0))
    canvas.paint(canvas.color(), (where & canvas.chance(0.08)) * band(depths - start - width, 0.0, 2.0))
    return (start + width).clamp(min=0) * where


def _glow(canvas: Canvas, where: Any, depths: Any, color: Any) -> None:
    fading = (1 - depths / canvas.between(3, 9)).clamp(0, 1) ** canvas.between(1, 2)
    canvas.paint(color, (where & (depths > 0)) * fading * canvas.between(0.15, 0.7))


def _halo(canvas: Canvas, where: Any) -> Any:
    """A disc behind a mark, or behind a switch's knob."""
    radius, reach = canvas.height / 2, canvas.length(3, 11)
    is_far_end = canvas.is_switch & (canvas.is_left == (canvas.state > 0))
    depths = (canvas.across + radius).hypot(canvas.down + radius) - radius
    cover = band(depths, -FAR, reach) * torch.where(depths > 0, 1.0, _bareness(canvas))
    canvas.paint(canvas.color(), (where & ~is_far_end) * cover * canvas.between(0.07, 0.3))
    return reach * (where & ~canvas.is_switch)


def _around_row(canvas: Canvas, reach: Any) -> Any:
    """The depths from a box around a mark and its label."""
    across = torch.where(canvas.is_left, canvas.across, -FAR)
    return torch.where(canvas.is_patch, across.maximum(canvas.down), canvas.rises - canvas.height / 2) - reach


def _frame_label(canvas: Canvas, where: Any) -> None:
    """With or without its mark."""
    offset = canvas.length(0, 5)
    alone = torch.where(canvas.is_patch, FAR, canvas.rises - 6 - offset)
    depths = torch.where(canvas.chance(0.55), _around_row(canvas, offset), alone)
    _frame(canvas, where, depths, canvas.length(1, 2.4), canvas.sometimes(0.3, 0.3, 1))


def tint_row(canvas: Canvas, where: Any, opacity: Any) -> None:
    canvas.paint(
        canvas.color(), where * band(_around_row(canvas, canvas.length(2, 16)), -FAR, 0.0) * _bareness(canvas) * opacity
    )


def color_edge(canvas: Canvas, where: Any, depths: Any, color: Any) -> None:
    strength = canvas.contrast() * band(depths, -canvas.length(1.4, 2.4), 1.5)
    cover = (1.3 * strength / strength.amax(1, keepdim=True).clamp(min=12)).clamp(max=1)
    canvas.paint(color, where * cover * canvas.sometimes(0.3, 0.45, 1))


def _tint_face(canvas: Canvas, where: Any, depths: Any, color: Any, opacity: Any) -> None:
    canvas.paint(color, (where & ~canvas.is_ink) * band(depths, -FAR, -canvas.length(0, 1.4)) * opacity)


def _underline(canvas: Canvas, where: Any, reach: float) -> None:
    cover = band(canvas.down, -canvas.length(1, 3), canvas.length(0, reach))
    canvas.paint(canvas.accent, (where & canvas.is_low & (canvas.across < 0)) * cover)


def give_focus(canvas: Canvas) -> Any:
    """Returns how far it reaches beyond the control."""
    way, depths, is_toggle, is_entry = canvas.between(0, 1), canvas.depths(), canvas.is_toggle, canvas.is_entry
    is_underlined, is_tinted = is_entry & (way >= 0.6) & (way < 0.72), canvas.is_button & (way >= 0.85)
    has_colored_edge = canvas.chance(torch.where(is_entry, 0.7, 0.3)) | (way >= torch.where(is_entry, 0.72, 0.94))
    color_edge(canvas, has_colored_edge & ~is_underlined & ~is_tinted, depths, canvas.color())
    shade = torch.where(canvas.chance(0.5), canvas.color(), 255.0 * canvas.chance(0.5))
    _tint_face(canvas, is_tinted | canvas.chance(0.15), depths, shade, canvas.between(0.06, 0.2))
    _underline(canvas, is_underlined, 1)
    _glow(canvas, (way >= 0.5) & (way < 0.6), depths, canvas.color())
    _frame_label(canvas, is_toggle & (way >= 0.77) & (way < 0.89))
    tint_row(canvas, is_toggle & (way >= 0.89) & (way < 0.94), canvas.between(0.12, 0.8))
    has_ring = (way < 0.5) | canvas.is_button & (way >= 0.6) & ~is_tinted
    return _ring(canvas, has_ring, depths) + _halo(canvas, is_toggle & (way >= 0.6) & (way < 0.77))


def select_tab(canvas: Canvas) -> None:
    _tint_face(canvas, canvas.chance(0.6), canvas.depths(), canvas.color(), canvas.between(0.05, 0.35))
    _underline(canvas, torch.tensor(True), 3)


def mark_invalid(canvas: Canvas) -> None:
    red, depths = torch.tensor([225.0, 50, 55]) + torch.randn_like(canvas.page) * 15, canvas.depths()
    color_edge(canvas, torch.tensor(True), depths, red)
    _glow(canvas, canvas.chance(0.2), depths, red)
