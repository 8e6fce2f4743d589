"""A page to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Page:
    html: str
    script: str  # A file of this folder. It defines `truth(argument)`, which lists the widgets.
    argument: object = None
    libraries: Sequence[str] = ()
    dark: bool = False

    def scripts(self) -> list[str]:
        return [*self.libraries, Path(__file__).with_name(self.script).read_text(encoding="utf-8")]
