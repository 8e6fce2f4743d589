"""The small application that a batch's devices run. They share its texts and screens, which saves OCR."""

from collections.abc import Sequence
from random import Random

from ..area import CENTRE, Area
from ..binary import Table
from ..shapes import Box, Rect, Shape, Symbol
from ..style import BLACK, LAMP_COLORS, WHITE, Color, random_style
from ..words import Words
from .device import Case, Device, Popup, Screen, Script

WIDTH, HEIGHT = 21.0, 13.0
PAGES = ["Radio", "Route", "Energy", "Alarms", "Recipes", "Trends", "Seats", "Lights", "Users", "Network"]
POINTER = (((0, 0), (1, 0.62), (0.58, 0.64), (0.8, 0.96), (0.62, 1), (0.42, 0.68), (0, 0.88)),)
LOGO = (((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)), ((0.5, 0.3), (0.7, 0.5), (0.5, 0.7), (0.3, 0.5)))
BARS: list[Color] = [
    (191, 191, 191),
    (191, 191, 0),
    (0, 191, 191),
    (0, 191, 0),
    (191, 0, 191),
    (191, 0, 0),
    (0, 0, 191),
]


class App:
    def __init__(self, rng: Random, is_mirrored: bool) -> None:
        self.rng, self.style = rng, random_style(rng, (14, 15, 16, 18), is_mirrored)
        self.size = round(WIDTH * self.style.size), round(HEIGHT * self.style.size)
        self.area = area = Area(Rect(0, 0, *self.size), self.style)
        words = Words(rng)
        self.title = rng.choice(["Overview", "Main menu", "Dashboard", "Station"])
        self.action = rng.choice(["Start", "Apply", "Send", "Resume", "Confirm"])
        self.page, self.other_page = rng.sample(PAGES, 2)
        self.idle, self.done, self.other = (words.state() for _ in range(3))
        self.warning = f"{words.noun()} {rng.choice(['fault', 'alarm', 'jam', 'leak'])}"
        self.notice = rng.choice(["Log saved", "Job queued", "Data sent"])
        self.detail = f"{words.noun()} setup"
        self.nouns, self.tags = [words.noun() for _ in range(2)], words.tags(3)
        self.values = [f"{words.number()} {unit}" for unit in [rng.choice(["°C", "bar", "rpm", "%"])] * 3]
        self.popup_title, self.popup_button = rng.choice([("New firmware", "Skip"), ("Rate this app", "Close")])
        self.button, self.page_button = area.button(1, 4.4, 6.5, self.action), area.button(8.5, 4.4, 11, self.page)
        self.lamp = area.rect(17, 0.4, 2.6, 2.6)
        self.home = self.screen()
        self.finished = self.screen(self.done)
        self.black, self.white = Screen(BLACK), Screen(WHITE)

    def titled(self, title: str, *shapes: Shape) -> Screen:
        return Screen(self.style.theme.ground, (self.area.text(1, 1.7, title, scale=1.6, is_bold=True), *shapes))

    def screen(self, status: str | None = None, message: str = "", extra: Sequence[Shape] = ()) -> Screen:
        """The first screen: two buttons, a status, and a line for messages."""
        lines = [(7.2, self.idle if status is None else status), (10.6, message)]
        texts = [self.area.text(1, y, text) for y, text in lines if text]
        return self.titled(self.title, *self.button, *self.page_button, *texts, *extra)

    def opened(self, title: str, detail: str) -> Screen:
        return self.titled(title, self.area.text(1, 5, detail), *self.area.button(1, 10.5, 6, "Back"))

    def with_lamp(self, color: str | None) -> Screen:
        lit = LAMP_COLORS[color] if color else self.style.theme.inactive
        return self.screen(extra=[self.area.disc(18.3, 1.7, 1.4, lit)])

    def popup(self, x: float) -> Popup:
        """At 0.5 it covers the line for messages, and at 11 nothing."""
        area, theme = self.area, self.style.theme
        rect, button = area.rect(x, 8.2, 9.6, 4.5), area.button(x + 2.3, 11.3, 5, self.popup_button)
        title = area.text(x + 4.8, 9.3, self.popup_title, CENTRE)
        return Popup((Box(rect, theme.card, 4), Box(rect, theme.label, 4, outline=1), title, *button), button[0].rect)

    def logo(self) -> Screen:
        name = self.area.text(WIDTH / 2, 9, "NORVIK", CENTRE, 1.4, WHITE, is_bold=True)
        return Screen(BLACK, (Symbol(self.area.rect(8.5, 3, 4, 4), LOGO, WHITE), name))

    def dead_screen(self) -> Screen:
        width, height = self.size
        pointer = Rect(self.rng.randrange(width - 14), self.rng.randrange(height - 22), 14, 22)
        step = -(-width // len(BARS))
        bars = tuple(Box(Rect(index * step, 0, step, height), color) for index, color in enumerate(BARS))
        ground = self.rng.choice([BLACK, (0, 96, 112)])
        return self.rng.choice(
            [self.black, self.white, Screen(ground, (Symbol(pointer, POINTER, WHITE),)), Screen(BLACK, bars)]
        )

    def soon(self) -> int:
        """A healthy delay, well inside `reaction`."""
        return self.rng.randint(30, 180)

    @property
    def tap(self) -> Table:
        return {"tap": self.action}

    def on_action(self, script: Script, start: Screen | None = None) -> Device:
        return Device(start or self.home, [(self.button[0].rect, script)])

    def after_tap(self, steps: Sequence[Table], healthy: Script, defect: Script, start: Screen | None = None) -> Case:
        return Case([self.tap, *steps], self.on_action(healthy, start), self.on_action(defect, start))

    def expect(self, text: str, ending: str = "", **options: object) -> Table:
        """As a table with `options`, or as a sentence with the `ending` that means the same."""
        sentence = self.rng.choice([f'The screen shows "{text}" {ending}', f'"{text}" is shown {ending}']).strip()
        return {"expect": sentence if self.rng.random() < 0.4 else {"text": text, **options}}

    def expect_no_warning(self) -> Table:
        absent, other = {"text": self.warning, "absent": True}, {"text": "Service due", "absent": True}
        checks = [
            absent,
            absent,
            f'"{self.warning}" is not shown',
            f'The screen does not show "Service due" or "{self.warning}"',
            {"all": self.rng.sample([absent, other], 2)},
        ]
        return {"expect": self.rng.choice(checks)}
