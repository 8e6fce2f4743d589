"""Lays shapes out in a part of a picture."""

from dataclasses import dataclass, replace

from .shapes import Box, Rect, Run, Shape, Text
from .style import LAMP_COLORS, WHITE, Color, Style

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
Content = str | tuple[Run, ...]


@dataclass(frozen=True)
class Area:
    """Places are in units of the font size, counted from the right in a mirrored style."""

    bounds: Rect
    style: Style

    def pixels(self, length: float) -> int:
        return round(length * self.style.size)

    def rect(self, x: float, y: float, w: float, h: float) -> Rect:
        left = self.bounds.w - self.pixels(x) - self.pixels(w) if self.style.is_mirrored else self.pixels(x)
        return Rect(self.bounds.x + left, self.bounds.y + self.pixels(y), self.pixels(w), self.pixels(h))

    @property
    def after(self) -> str:
        """The relation of what follows a label in its row."""
        return "left_of" if self.style.is_mirrored else "right_of"

    def text(
        self,
        x: float,
        y: float,
        content: Content,
        align: float = LEFT,
        scale: float = 1,
        color: Color | None = None,
        is_bold: bool = False,
    ) -> Text:
        """`y` is the middle of the line."""
        runs = (Run(content),) if isinstance(content, str) else content
        anchor = self.rect(x, y + 0.36 * scale, 0, 0)
        file = self.style.font_file(is_bold)
        text = Text(0, anchor.y, runs, file, self.pixels(scale), color or self.style.theme.text)
        return replace(text, x=anchor.x - round(text.rect.w * (1 - align if self.style.is_mirrored else align)))

    def label(self, x: float, y: float, content: str, align: float = LEFT) -> Text:
        return self.text(x, y, content, align, color=self.style.theme.label)

    def rule(self, x: float, y: float, w: float) -> Box:
        return Box(self.rect(x, y, w, 0)._replace(h=1), self.style.theme.line)

    def disc(self, x: float, y: float, diameter: float, color: Color) -> Box:
        rect = self.rect(x - diameter / 2, y - diameter / 2, diameter, diameter)
        return Box(rect, color, rect.h // 2)

    def button(self, x: float, y: float, w: float, label: str) -> tuple[Box, Text]:
        box = Box(self.rect(x, y - 0.95, w, 1.9), self.style.theme.line, self.pixels(0.3), outline=2)
        return box, self.text(x + w / 2, y, label, CENTRE)

    def switch(self, x: float, y: float, is_on: bool) -> list[Shape]:
        track = self.rect(x, y - 0.7, 2.7, 1.4)
        inset = max(2, track.h // 8)
        side = track.h - 2 * inset
        left = track.x + track.w - inset - side if is_on != self.style.is_mirrored else track.x + inset
        color = LAMP_COLORS[self.style.accent] if is_on else self.style.theme.inactive
        return [Box(track, color, track.h // 2), Box(Rect(left, track.y + inset, side, side), WHITE, side // 2)]
