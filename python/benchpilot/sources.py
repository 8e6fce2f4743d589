"""What can be checked or read beside the screen."""

from .locators import Table


class Signal(Table):
    """A signal that the device sends. Check it with `equals`, `tolerance`, `min` and `max`."""

    def __init__(self, name: str, /) -> None:
        super().__init__(signal=name)


class Message(Table):
    """A message that the device sends. Check it with `cycle` or `absent`."""

    def __init__(self, name: str, /) -> None:
        super().__init__(message=name)


class Console(Table):
    """A line of the console in which a regular expression matches. `source` names one of several consoles."""

    def __init__(self, pattern: str, /, source: str | None = None) -> None:
        super().__init__(console=pattern, **({"source": source} if source else {}))
