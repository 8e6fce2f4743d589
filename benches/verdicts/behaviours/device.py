"""A scripted device: what it shows at first, and how it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..binary import Table
from ..shapes import Rect, Shape
from ..style import Color

# Scripts keep at least twice this between what they do and any limit that the verdict depends on.
DEFAULT_MAX_LAG_MS = 120


@dataclass(frozen=True)
class Screen:
    ground: Color
    shapes: tuple[Shape, ...] = ()


@dataclass(frozen=True)
class Popup:
    """It lies over the screen until its button is tapped."""

    shapes: tuple[Shape, ...]
    button: Rect


# Milliseconds after the stimulus, and what is shown then. A text is printed on the console.
Cue = tuple[int, Screen | Popup | str]
Script = Sequence[Cue]


@dataclass(frozen=True)
class Device:
    start: Screen
    # These work on the first screen, while no script is running.
    taps: Sequence[tuple[Rect, Script]] = ()
    on_key: Script = ()
    on_line: Script = ()
    # A device without these has a stuck relay.
    on_power: dict[str, Script] = field(default_factory=dict)

    def cues(self) -> list[Cue]:
        scripts = [*(script for _, script in self.taps), self.on_key, self.on_line, *self.on_power.values()]
        return [cue for script in scripts for cue in script]


@dataclass(frozen=True)
class Case:
    steps: Sequence[Table]
    healthy: Device
    defect: Device
    # If a cue reaches benchpilot later than this, the truth is in doubt and the test is run again.
    max_lag_ms: int = DEFAULT_MAX_LAG_MS
    # The defect comes after the last step, where the next test's first key would rightly end the wait for it.
    must_end_run: bool = False
