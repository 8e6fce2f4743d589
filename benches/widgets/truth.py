"""The record of a widget, shared by the toolkit's truth and benchpilot's answer, and the file that holds the truth."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from .panels import Panel

TOGGLES = ("checkbox", "radio", "switch")
TAKES_FOCUS = (*TOGGLES, "button", "dropdown", "field", "spinbox")


@dataclass(frozen=True)
class Widget:
    kind: str
    label: str | None
    box: Sequence[float]
    state: str | None = None
    enabled: bool | None = None
    focused: bool | None = None
    value: str | float | None = None
    percent: float | None = None
    full_scale: float | None = None  # Of a gauge: its last number less its first.

    @staticmethod
    def of(record: Mapping[str, Any]) -> "Widget":
        known: dict[str, Any] = {field.name: record.get(field.name) for field in fields(Widget)}
        x, y, width, height = map(float, record["box"])
        return replace(Widget(**known), box=(x, y, width, height))


def state_word(kind: str, active: bool) -> str:
    if kind in TOGGLES:
        return "on" if active else "off"
    return "selected" if active else "unselected"


def percent_of(value: float, low: float, high: float) -> float:
    return round(100 * (value - low) / (high - low), 1)


def write_truth(out: Path, panel: Panel, widgets: Sequence[Widget], pixels_per_unit: float) -> None:
    scaled = [replace(widget, box=[round(side * pixels_per_unit) for side in widget.box]) for widget in widgets]
    truth = {"look": panel.look, "scale": panel.scale, "seed": panel.seed, "widgets": list(map(asdict, scaled))}
    (out / f"{panel.name}.json").write_text(json.dumps(truth, indent=1) + "\n", encoding="utf-8")


def read_truth(picture: Path) -> tuple[str, list[Widget]]:
    """The look and the widgets."""
    truth = json.loads(picture.with_suffix(".json").read_bytes())
    return truth["look"], [Widget.of(record) for record in truth["widgets"]]
