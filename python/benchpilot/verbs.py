"""The steps of a plan, as methods. `options` are always that step's other keys, such as `timeout` and `display`."""

import builtins
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

from .errors import BenchError
from .locators import Table, Target
from .results import Match, Result
from .schemas import schema_of, value_of
from .steps import check_of

__tracebackhide__ = True

T = TypeVar("T")
Check = str | Table | Mapping[str, Any]
Direction = Literal["up", "down", "left", "right"]
Duration = str | timedelta
Fault = Literal["stop", "freeze_counter", "corrupt_crc", "silence", "exception", "bad_quality"]
Value = float | str | bool


class Block:
    """What has begun at its call. It ends with its `with` block, or else with the test."""

    def __init__(self, end: Callable[[bool], object]) -> None:
        self._end = end

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None:
            self._end(True)
        elif isinstance(error, Exception):
            with suppress(BenchError):
                self._end(False)


class Verbs(ABC):
    _tests_ended = 0

    @abstractmethod
    def _ask(self, route: str, step: Mapping[str, Any]) -> Result: ...

    def step(self, step: Mapping[str, Any], /, **options: Any) -> Result:
        """Takes any step of a plan, such as `{"key": "escape"}`."""
        return self._ask("steps", {**step, **options})

    def act(self, goal: str | Sequence[str], /, until: Check | None = None, **options: Any) -> Result:
        """Reaches a goal in words. Its route is stored when the test has passed, and replayed from then on."""
        return self.step({"goal": goal, "until": until}, **options)

    def expect(self, what: Check | None = None, /, **options: Any) -> Result:
        """Waits for a check to hold. A string is a sentence, or with `options` a text."""
        return self.step({"expect": what if isinstance(what, str) and not options else check_of(what, options)})

    def verify(self, statement: str, /, **options: Any) -> Result:
        """Has a model judge a statement about the screen."""
        return self.step({"verify": statement}, **options)

    def exists(self, what: Check | None = None, /, **options: Any) -> bool:
        """Whether a check holds now, or within its `timeout`. If that cannot be told, it raises NoVerdict."""
        return bool(self.step({"if": check_of(what, options), "then": []}).value)

    def locate(self, target: Target, /, **options: Any) -> Match:
        """Waits for a target as `tap` does, and does not touch it."""
        found = self._ask("locate", {"locate": target, **options}).value
        return Match(tuple(found["box"]), tuple(found["point"]))

    def read(self, source: Table | Mapping[str, Any], /, **options: Any) -> str:
        """A text from the screen, a signal, the console or a diagnostic response."""
        return str(self.step({"read": source}, **options).value)

    def signal(self, name: str, /, **options: Any) -> float | str:
        """What the device has sent since the last stimulus: a number, or the name of a value."""
        text = self.read({"signal": name}, **options)
        return float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else text

    @overload
    def get(self, question: str, /, *, file: str | os.PathLike[str] | None = None, **options: Any) -> str: ...
    @overload
    def get(
        self, question: str, /, schema: builtins.type[T], *, file: str | os.PathLike[str] | None = None, **options: Any
    ) -> T: ...
    @overload
    def get(
        self, question: str, /, schema: Any, *, file: str | os.PathLike[str] | None = None, **options: Any
    ) -> Any: ...
    def get(
        self, question: str, /, schema: Any = None, *, file: str | os.PathLike[str] | None = None, **options: Any
    ) -> Any:
        """Asks a model about the screen or a document. `schema` is a dataclass, a Pydantic model, a type or JSON."""
        step = {"get": question, "schema": None if schema is None else schema_of(schema), "file": file}
        return value_of(schema, self.step(step, **options).value)

    def screenshot(self, name: str = "screenshot", /, **options: Any) -> Path | None:
        """Puts a picture into the report, and returns its PNG file on this machine."""
        return self.step({"screenshot": name}, **options).picture

    def never(self, what: Check | None = None, /, **options: Any) -> Block:
        """Fails if the check holds in any frame while the block runs. A string is a text."""
        self._ask("never", {"never": check_of(what, options)})
        return self._block(lambda has_passed: self._ask("never/end", {"passed": has_passed}))

    def fault(
        self, kind: Fault, /, message: str | None = None, *, bus: str | None = None, code: int | None = None
    ) -> Block:
        """Spoils a message of the rest-bus, or all that a server of the bench answers, while the block runs."""
        place = {key: value for key, value in [("message", message), ("bus", bus)] if value is not None}
        self.step({"fault": kind, **place, **({} if code is None else {"code": code})})
        return self._block(lambda _: self.step({"fault": "clear", **place}))

    def _block(self, end: Callable[[bool], object]) -> Block:
        # A fixture's block is left only after its test has ended, which has ended the block too.
        test = self._tests_ended
        return Block(lambda has_passed: test == self._tests_ended and end(has_passed))

    def tap(self, target: Target | Match, /, **options: Any) -> Result:
        return self.step({"tap": target}, **options)

    def long_press(self, target: Target | Match, /, **options: Any) -> Result:
        return self.step({"long_press": target}, **options)

    def swipe(self, direction: Direction, /, **options: Any) -> Result:
        return self.step({"swipe": direction}, **options)

    def drag(self, target: Target | Match, /, to: Target | Match, **options: Any) -> Result:
        return self.step({"drag": target, "to": to}, **options)

    def pinch(self, target: Target | Match, /, scale: float, **options: Any) -> Result:
        return self.step({"pinch": target, "scale": scale}, **options)

    def scroll(self, direction: Direction, /, **options: Any) -> Result:
        return self.step({"scroll": direction}, **options)

    def scroll_to(self, target: Target, /, **options: Any) -> Result:
        return self.step({"scroll_to": target}, **options)

    def adjust(self, widget: Target, /, to: Value | None = None, by: Value | None = None, **options: Any) -> Result:
        """Brings a widget to "on", "off", a number, a percentage or an option."""
        return self.step({"adjust": widget, "to": to, "by": by}, **options)

    def focus(self, target: Target, /, **options: Any) -> Result:
        return self.step({"focus": target}, **options)

    def pointer_move(self, target: Target | Match, /, **options: Any) -> Result:
        return self.step({"pointer_move": target}, **options)

    def pointer_down(self, target: Target | Match, /, **options: Any) -> Result:
        return self.step({"pointer_down": target}, **options)

    def pointer_up(self, **options: Any) -> Result:
        return self.step({"pointer_up": True}, **options)

    def key(self, chord: str, /, **options: Any) -> Result:
        return self.step({"key": chord}, **options)

    def key_down(self, chord: str, /, **options: Any) -> Result:
        return self.step({"key_down": chord}, **options)

    def key_up(self, chord: str, /, **options: Any) -> Result:
        return self.step({"key_up": chord}, **options)

    def ramp(self, signals: Mapping[str, Value], /, duration: Duration, **options: Any) -> Result:
        return self.step({"ramp": signals, "duration": duration}, **options)

    def restbus(self, change: Literal["start", "stop"], /, **options: Any) -> Result:
        return self.step({"restbus": change}, **options)

    def send_frame(self, frame: str, /, **options: Any) -> Result:
        return self.step({"send_frame": frame}, **options)

    def replay(self, log: str | os.PathLike[str], /, **options: Any) -> Result:
        return self.step({"replay": log}, **options)

    def diag(self, request: str, /, response: str | None = None, **options: Any) -> Result:
        return self.step({"diag": request, "response": response}, **options)

    def tester_present(self, change: Literal["start", "stop"], /, **options: Any) -> Result:
        return self.step({"tester_present": change}, **options)

    def send_line(self, line: str, /, **options: Any) -> Result:
        return self.step({"send_line": line}, **options)

    def start_app(self, app: str, /, **options: Any) -> Result:
        """Starts an Android app, named by its package or as "package/activity"."""
        return self.step({"start_app": app}, **options)

    def stop_app(self, app: str, /, **options: Any) -> Result:
        return self.step({"stop_app": app}, **options)

    def power(self, change: Literal["on", "off", "cycle"], /, **options: Any) -> Result:
        return self.step({"power": change}, **options)

    def dut(self, state: Literal["on", "off", "asleep"], /) -> Result:
        """Says what state the device is meant to be in."""
        return self.step({"dut": state})

    def wait(self, duration: Duration, /) -> Result:
        """Unlike `time.sleep`, it moves on the time that the next check looks at."""
        return self.step({"wait": duration})

    def call(self, tool: str | Callable[..., Any], /, **arguments: Any) -> Result:
        """Calls a tool of the bench file, or a Python function, as a stimulus: the next checks count from there."""
        return self.step({"tool": tool if isinstance(tool, str) else self.tool(tool).__name__, "with": arguments})

    @abstractmethod
    def tool(self, function: Callable[..., T]) -> Callable[..., T]: ...

    def set(self, signals: Mapping[str, Value] | None = None, /, **named: Value) -> Result:
        """Sends signals: physical values, or the names of values."""
        return self.step({"set": {**(signals or {}), **named}})

    def type(self, text: str, /, into: Target | None = None, **options: Any) -> Result:
        return self.step({"type": text, "into": into}, **options)
