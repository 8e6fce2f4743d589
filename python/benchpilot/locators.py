"""What to look for on the screen. A locator is a value, and each of its methods returns a narrower one."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

Self = TypeVar("Self", bound="Locator")


class Table:
    """A table of a plan."""

    def __init__(self, **keys: Any) -> None:
        self.keys = keys

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.keys == other.keys

    def __hash__(self) -> int:
        return hash(frozenset(self.keys))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.keys})"


class Locator(Table):
    """Any locator of a plan, by its keys."""

    def _with(self: Self, key: str, value: Any) -> Self:
        if key in self.keys:
            raise ValueError(f"this locator has `{key}` already")
        narrower = copy.copy(self)
        narrower.keys = {**self.keys, key: value}
        return narrower

    def above(self: Self, anchor: Target) -> Self:
        return self._with("above", anchor)

    def below(self: Self, anchor: Target) -> Self:
        return self._with("below", anchor)

    def left_of(self: Self, anchor: Target) -> Self:
        return self._with("left_of", anchor)

    def right_of(self: Self, anchor: Target) -> Self:
        return self._with("right_of", anchor)

    def inside(self: Self, anchor: Target) -> Self:
        return self._with("inside", anchor)

    def near(self: Self, anchor: Target) -> Self:
        return self._with("near", anchor)

    def in_region(self: Self, region: str | Sequence[int]) -> Self:
        """By a name of the bench file, a part of the screen such as "top left", or x, y, width and height."""
        return self._with("region", region)

    def nth(self: Self, index: int) -> Self:
        """One of several, counted from 0. The last is -1."""
        return self._with("index", index)

    def offset(self: Self, x: int, y: int) -> Self:
        """Moves the touch."""
        return self._with("offset", [x, y])


# A text, a locator, a point, or a table as a plan has it.
Target = str | Locator | Sequence[int] | Mapping[str, Any]


class _Named(Locator):
    """Its class's name is its key in a plan. `options` are that table's other keys."""

    def __init__(self, label: str = "", /, **options: Any) -> None:
        kind = next(own for own in type(self).__mro__ if _Named in own.__bases__)
        super().__init__(**{kind.__name__.lower(): label}, **options)


class Text(_Named):
    """A whole text: "Connected" is not "Not connected"."""


class Contains(_Named):
    """Whole words of a text."""


class Regex(_Named):
    """A text in which a regular expression matches."""


class Heading(_Named):
    """The screen's title."""


class Icon(_Named):
    """An icon by its meaning, such as "settings"."""


class Page(_Named):
    """A title, or the selected tab."""


class Control(_Named):
    """Whatever widget has that label."""


class Readout(_Named):
    """The value that belongs to a label."""


class Button(_Named): ...


class Checkbox(_Named): ...


class Dialog(_Named): ...


class Dropdown(_Named): ...


class Field(_Named): ...


class Gauge(_Named): ...


class Group(_Named): ...


class Item(_Named): ...


class Lamp(_Named): ...


class List(_Named): ...


class Progress(_Named): ...


class Radio(_Named): ...


class Slider(_Named): ...


class Spinbox(_Named): ...


class Switch(_Named): ...


class Tab(_Named): ...


class Number(Locator):
    """A number, with `tolerance` and `unit`."""

    def __init__(self, number: float | str, /, **options: Any) -> None:
        super().__init__(number=number, **options)


class Image(Locator):
    """A reference picture: a file on this machine, or a name from the bench file."""

    def __init__(self, picture: str | os.PathLike[str], /, **options: Any) -> None:
        super().__init__(image=os.fspath(picture), **options)


class Telltale(Locator):
    """A lit lamp with the shape of a reference picture."""

    def __init__(self, picture: str | os.PathLike[str], /, **options: Any) -> None:
        super().__init__(telltale=os.fspath(picture), **options)


class Described(Locator):
    """What a model finds by these words."""

    def __init__(self, description: str, /) -> None:
        super().__init__(describe=description)


class Area(Locator):
    """A place, whatever is there: a region for a colour, or `Area().right_of("PIN")` to read."""

    def __init__(self, region: str | Sequence[int] | None = None, /) -> None:
        super().__init__(region=region)
