"""Plays one device's scripts, and records how late each cue really was."""

from dataclasses import dataclass, field

from .device import Device, Popup, Screen, Script


@dataclass
class Shown:
    """Times are of the monotonic clock, in seconds."""

    what: Screen | Popup | str | None
    # The stimulus came after `earliest`, which is `due` less the time for which our own loop did not look.
    earliest: float
    due: float
    is_sent: bool = False
    arrived: float | None = None


@dataclass
class Player:
    device: Device
    screen: Screen
    popup: Popup | None = None
    pending: list[Shown] = field(default_factory=list)
    log: list[Shown] = field(default_factory=list)
    ended: float | None = None

    def play(self, script: Script, looked: float, now: float) -> None:
        self.pending += [Shown(what, looked + at / 1000, now + at / 1000) for at, what in script]
        self.pending.sort(key=lambda cue: cue.due)

    def tap(self, x: int, y: int, looked: float, now: float) -> None:
        if self.popup and self.popup.button.holds(x, y):
            self.pending.insert(0, Shown(None, looked, now))
        elif self.screen == self.device.start and not self.pending:
            for target, script in self.device.taps:
                if target.holds(x, y):
                    self.play(script, looked, now)

    def power(self, state: str, looked: float, now: float) -> None:
        if state in self.device.on_power:
            self.pending.clear()
            self.play(self.device.on_power[state], looked, now)

    def advance(self, now: float) -> str:
        """Shows what is due, and returns what is to be printed."""
        printed = ""
        while self.pending and self.pending[0].due <= now:
            cue = self.pending.pop(0)
            self.log.append(cue)
            if isinstance(cue.what, str):
                printed += cue.what
                cue.arrived = now
            elif isinstance(cue.what, Screen):
                self.skip_unsent(cue)
                self.screen = cue.what
            else:
                self.popup = cue.what
        return printed

    def skip_unsent(self, successor: Shown) -> None:
        for cue in self.log[:-1]:
            if isinstance(cue.what, Screen) and not cue.is_sent and cue.due < successor.due:
                cue.arrived = float("inf")

    def mark_sent(self, is_news: bool, now: float) -> None:
        for cue in self.log:
            if not cue.is_sent:
                cue.is_sent = True
                if not is_news and cue.arrived is None:
                    cue.arrived = now

    def mark_arrived(self, now: float) -> None:
        for cue in self.log:
            if cue.is_sent and cue.arrived is None:
                cue.arrived = now

    def lags_ms(self) -> list[float]:
        """For each cue that was due, at most how late benchpilot had it. One that it never got is infinitely late."""
        ended = self.ended or float("inf")
        overdue = [cue for cue in self.pending if cue.due < ended]
        return [1000 * ((cue.arrived or ended) - cue.earliest) for cue in self.log + overdue]
