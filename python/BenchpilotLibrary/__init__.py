"""Keywords for Robot Framework."""

import base64
import json
import operator
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from benchpilot import Bench, BenchError, Failed, NoVerdict
from benchpilot.bench import Cache
from benchpilot.errors import reason_for
from benchpilot.verbs import Block, Direction
from robot.api import logger
from robot.api.deco import keyword, library
from robot.libraries.BuiltIn import BuiltIn
from robot.result import TestSuite

OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# Robot gives every argument as a text. These keys of a plan take something else.
TYPED_KEYS = {
    *["index", "offset", "region", "mask", "count", "tolerance", "min", "max", "more_than", "less_than", "percent"],
    *["share", "similarity", "repeat", "distance", "absent", "disappears", "once", "new", "changed", "clear", "blinks"],
}
# These are about the step, and the others about its target.
STEP_KEYS = {"timeout", "display", "button", "repeat", "duration"}
NO_VERDICT_TAG = "benchpilot:no-verdict"


def typed(options: dict[str, Any]) -> dict[str, Any]:
    def convert(value: Any) -> Any:
        try:
            return json.loads(value.lower() if value.lower() in ("true", "false") else value)
        except (AttributeError, ValueError):
            return value

    return {key: convert(value) if key in TYPED_KEYS else value for key, value in options.items()}


def number_or_name(value: Any) -> Any:
    try:
        return float(value)
    except ValueError:
        return value


def step_on(verb: str, text: str | None, options: dict[str, Any]) -> dict[str, Any]:
    # With no text, `button` names the widget and not the mouse's button.
    of_step = {key for key in options if key in STEP_KEYS and (key != "button" or text is not None)}
    target = {key: value for key, value in typed(options).items() if key not in of_step}
    return {verb: {"text": text, **target}, **{key: typed(options)[key] for key in of_step}}


def log_picture(picture: Path | None) -> None:
    if picture:
        kind = "png" if picture.suffix == ".png" else "jpeg"
        source = f"data:image/{kind};base64,{base64.b64encode(picture.read_bytes()).decode()}"
        logger.info(f'<img src="{source}" style="max-width: 800px" alt="The screen">', html=True)


@library(scope="GLOBAL", version="0.1.0")
class BenchpilotLibrary:
    """Tests a device's display, touch input and signals on a benchpilot bench.

    | *** Settings ***
    | Library    BenchpilotLibrary    bench.toml
    |
    | *** Test Cases ***
    | The temperature follows the bus
    |     Reach Goal    Open Climate
    |     Set Signals    HVAC_TargetTemp=21.5
    |     Screen Should Show    21.5 °C    region=climate control    within=300ms

    = Targets and checks =

    A target is a text, and named arguments narrow it: ``Auto    below=Fan speed``. A widget or an icon is named by its
    kind in place of the text: ``checkbox=Eco``, ``icon=settings``. The names are those of a plan.

    = Verdicts =

    The bench judges each check on its own clock, and a keyword that fails logs a picture of the screen. If the bench
    and not the device is at fault, the message begins with ``NO VERDICT``, and the test gets the tag
    ``benchpilot:no-verdict``. Each test is also a test in the bench's own report and history. A tag such as
    ``req:HMI-142`` names a requirement there.
    """

    ROBOT_LISTENER_API_VERSION = 3

    def __init__(
        self, bench: str | None = None, cache: Cache = "auto", strict: bool = False, wait: float = 600
    ) -> None:
        """``bench`` is a bench file or the URL of a service, by default ``${BENCH}``. The first keyword opens it.

        A service's token is taken from the environment variable ``BENCHPILOT_TOKEN``.
        """
        self.ROBOT_LIBRARY_LISTENER = self
        self._where, self._options = bench, dict[str, Any](cache=cache, strict=strict, wait=wait)
        self._bench: Bench | None = None
        self._test: dict[str, Any] | None = None
        self._origin = ("", 0)
        self._blocks: list[Block] = []

    def _opened(self) -> Bench:
        if not self._bench:
            variable = BuiltIn().get_variable_value
            where, name = self._where or variable("${BENCH}"), f"robot {variable('${SUITE NAME}').split('.')[0]}"
            if not where:
                raise NoVerdict("no bench is named; give it to the library, or as the variable BENCH", "invalid_step")
            if "://" in where:
                self._bench = Bench.connect(where, name=name, output=variable("${OUTPUT DIR}"), **self._options)
            else:
                self._bench = Bench.open(where, name=name, **self._options)
            self._bench.origin = lambda: self._origin
        test, self._test = self._test, None
        if test:
            self._bench.begin_test(**test)
        return self._bench

    def _on_bench(self, verb: str, *arguments: Any, **options: Any) -> Any:
        return self._reported(lambda: getattr(self._opened(), verb)(*arguments, **options))

    def _reported(self, work: Callable[[], Any]) -> Any:
        try:
            return work()
        except Failed as failure:
            log_picture(failure.picture)
            raise AssertionError(f"{failure.message} [{failure.code}]") from None
        except BenchError as error:
            log_picture(error.picture)
            if BuiltIn().get_variable_value("${TEST NAME}"):
                BuiltIn().set_tags(NO_VERDICT_TAG)
            raise RuntimeError(f"NO VERDICT: {error.message} [{error.code}]") from None

    def start_test(self, data: Any, result: Any) -> None:
        requirements = [tag[len("req:") :] for tag in data.tags if tag.lower().startswith("req:")]
        file = Path(data.source or "").name
        self._test = {"id": data.name, "requirements": requirements, "tags": list(data.tags), "file": file}

    def start_keyword(self, data: Any, result: Any) -> None:
        self._origin = (Path(data.source or "").name, data.lineno or 0)

    def end_test(self, data: Any, result: Any) -> None:
        has_steps, self._test = self._test is None, None
        if self._bench and has_steps and self._end_test_on_bench(self._bench, result):
            result.tags.add(NO_VERDICT_TAG)

    def end_keyword(self, data: Any, result: Any) -> None:
        """A suite's setup and its teardown are each a test on the bench, which may have a verdict still to come."""
        if self._bench and isinstance(result.parent, TestSuite):
            self._end_test_on_bench(self._bench, result)

    def _end_test_on_bench(self, bench: Bench, result: Any) -> bool:
        """Returns whether it has ended with no verdict."""
        self._blocks = []
        skipped = {"code": "skipped", "message": result.message} if result.skipped else None
        try:
            bench.end_test(reason_for(AssertionError(result.message)) if result.failed else skipped)
        except BenchError as error:
            if result.passed:
                has_no_verdict = not isinstance(error, Failed)
                result.status, result.message = "FAIL", f"NO VERDICT: {error}" if has_no_verdict else str(error)
                return has_no_verdict
        return False

    def close(self) -> None:
        if self._bench:
            self._bench.close()
            logger.console(f"Bench:   {self._bench.report}")

    @keyword
    def reach_goal(self, goal: str, until: str | None = None, **options: Any) -> None:
        """Reaches a goal in words. ``until`` is a sentence that holds once it is reached."""
        self._on_bench("act", goal, until, **options)

    @keyword
    def tap(self, text: str | None = None, **target: Any) -> None:
        """Taps a target."""
        self._on_bench("step", step_on("tap", text, target))

    @keyword
    def long_press(self, text: str | None = None, **target: Any) -> None:
        """Presses a target for a second, or for ``duration``."""
        self._on_bench("step", step_on("long_press", text, target))

    @keyword
    def scroll_to(self, text: str | None = None, **target: Any) -> None:
        """Scrolls the screen's list until the target shows."""
        self._on_bench("step", step_on("scroll_to", text, target))

    @keyword
    def swipe(self, direction: Direction, **options: Any) -> None:
        """Swipes in the direction of the finger."""
        self._on_bench("swipe", direction, **typed(options))

    @keyword
    def set_widget(self, to: str, **widget: Any) -> None:
        """Brings a widget to ``on``, ``off``, a number, a percentage or an option: ``Set Widget  70%  slider=Bass``."""
        self._on_bench("step", {**step_on("adjust", None, widget), "to": number_or_name(to)})

    @keyword
    def type_text(self, text: str, into: str | None = None, **options: Any) -> None:
        """Types a text, with ``into`` in the field that has that label."""
        self._on_bench("type", text, into, **typed(options))

    @keyword
    def press_key(self, key: str, **options: Any) -> None:
        """Presses a key, such as ``escape`` or ``ctrl+a``."""
        self._on_bench("key", key, **typed(options))

    @keyword
    def set_signals(self, **signals: Any) -> None:
        """Sends signals: ``Set Signals  VehicleSpeed=87  Gear=D``."""
        self._on_bench("set", {name: number_or_name(value) for name, value in signals.items()})

    @keyword
    def send_console_line(self, line: str) -> None:
        """Sends a line to the device's console."""
        self._on_bench("send_line", line)

    @keyword
    def start_app(self, app: str) -> None:
        """Starts an Android app, named by its package or as ``package/activity``."""
        self._on_bench("start_app", app)

    @keyword
    def stop_app(self, app: str) -> None:
        """Stops an Android app."""
        self._on_bench("stop_app", app)

    @keyword
    def switch_power(self, change: Literal["on", "off", "cycle"]) -> None:
        """Switches the device's power."""
        self._on_bench("power", change)

    @keyword
    def take_step(self, step: dict[str, Any]) -> Any:
        """Takes any step of a plan, such as ``{"diag": "22 F1 89"}``, and returns its value."""
        return self._on_bench("step", step).value

    @keyword
    def expect(self, sentence: str | None = None, **check: Any) -> None:
        """Waits for a sentence to hold, or for a check in named arguments: ``Expect  switch=Eco  state=on``."""
        self._on_bench("expect", sentence, **typed(check))

    @keyword
    def screen_should_show(self, text: str, **options: Any) -> None:
        """Waits for a whole text to be on the screen."""
        self._on_bench("expect", {"text": text}, **typed(options))

    @keyword
    def screen_should_not_show(self, text: str, **options: Any) -> None:
        """Checks that nothing on the screen contains the text, for a full second."""
        self._on_bench("expect", text, **typed(options), absent=True)

    @keyword
    def signal_should_be(self, name: str, value: str, **options: Any) -> None:
        """Waits for the device to send that value."""
        self._on_bench("expect", {"signal": name, "equals": number_or_name(value)}, **typed(options))

    @keyword
    def console_should_print(self, pattern: str, **options: Any) -> None:
        """Waits for a line in which the regular expression matches."""
        self._on_bench("expect", {"console": pattern}, **typed(options))

    @keyword
    def is_shown(self, text: str | None = None, **check: Any) -> bool:
        """Returns whether a check holds now. It does not fail the test."""
        return bool(self._on_bench("exists", text, **typed(check)))

    @keyword
    def get_signal(self, name: str, comparison: str | None = None, expected: str | None = None) -> Any:
        """Returns what the device has sent. With a comparison, that must hold: ``Get Signal  Speed  >=  50``."""
        return self._compared(name, self._on_bench("signal", name), comparison, expected)

    @keyword
    def get_text(self, **place: Any) -> str:
        """Returns the text at a place, such as ``right_of=PIN``."""
        return str(self._on_bench("read", typed(place)))

    @keyword
    def text_should_be(self, expected: str, /, **place: Any) -> None:
        """Reads the text at a place, which must be the same letter for letter."""
        if (text := self.get_text(**place)) != expected:
            raise AssertionError(f"the text is {text}, and should be {expected}")

    @keyword
    def ask_model(self, question: str, file: Path | None = None, schema: dict[str, Any] | None = None) -> Any:
        """Returns a model's answer about the screen, or about a document."""
        return self._on_bench("get", question, schema, file=file)

    @keyword
    def take_screenshot(self, name: str = "screenshot") -> None:
        """Puts a picture of the screen into the log, and into the bench's report."""
        log_picture(self._on_bench("screenshot", name))

    @keyword
    def begin_never(self, text: str | None = None, **check: Any) -> None:
        """From here to `End Never`, or to the test's end, the check must hold in no frame."""
        self._blocks.append(self._on_bench("never", text, **typed(check)))

    @keyword
    def end_never(self) -> None:
        """Ends the last `Begin Never`, and fails if its check has held."""
        if not self._blocks:
            raise RuntimeError("there is no Begin Never to end")
        self._reported(lambda: self._blocks.pop().__exit__(None, None, None))

    @keyword
    def inject_fault(self, kind: Literal["stop", "freeze_counter", "corrupt_crc", "clear"], message: str) -> None:
        """Spoils a message of the rest-bus, until ``clear`` or the test's end."""
        self._on_bench("step", {"fault": kind, "message": message})

    @keyword
    def inject_bus_fault(
        self, kind: Literal["silence", "exception", "bad_quality", "clear"], bus: str, code: int | None = None
    ) -> None:
        """Spoils all that a Modbus or OPC UA server of the bench answers, until ``clear`` or the test's end."""
        self._on_bench("step", {"fault": kind, "bus": bus, **({} if code is None else {"code": code})})

    def _compared(self, name: str, value: Any, comparison: str | None, expected: str | None) -> Any:
        if comparison is None:
            return value
        if comparison not in OPERATORS or expected is None:
            raise ValueError(f"a comparison is one of {' '.join(OPERATORS)}, and a value")
        sides = [number_or_name(value), number_or_name(expected)]
        if not all(isinstance(side, float) for side in sides):
            if comparison not in ("==", "!="):
                raise AssertionError(f"{name} is {value}, which cannot be compared with {expected} as a number")
            sides = [str(value), expected]
        if not OPERATORS[comparison](*sides):
            raise AssertionError(f"{name} is {value}, and should be {comparison} {expected}")
        return value
