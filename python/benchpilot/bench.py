"""A bench, and the run that a script makes on it."""

from __future__ import annotations

import atexit
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any, Literal, TypeVar

from . import plans
from .errors import BenchError, NoVerdict, Skipped, reason_for
from .process import Process
from .results import Result
from .schemas import parameters_of
from .session import Session
from .steps import encode
from .transport import Address, Refused
from .verbs import Verbs

__tracebackhide__ = True

T = TypeVar("T")
Cache = Literal["auto", "record", "replay", "off"]
AnyPath = str | os.PathLike[str]


def _caller() -> tuple[str, int]:
    """The first place on the stack that is the script's own."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in ("benchpilot", "contextlib"):
        frame = frame.f_back
    return (os.path.basename(frame.f_code.co_filename), frame.f_lineno) if frame else ("", 0)


class Bench(Verbs):
    """Holds a bench's lease. Its steps are a run, with a report and a place in the bench's history.

    Steps that are in no `test` block make a test of their own. It is for one thread at a time.
    """

    def __init__(self, session: Session, process: Process | None = None) -> None:
        self._session, self._process = session, process
        self._is_closed = self._is_in_test = False
        self._next_test: dict[str, Any] | None = None
        # What the open test has raised already, and must not raise again at its end.
        self._raised: list[str] = []
        self._refusal: dict[str, str] | None = None
        self.origin: Callable[[], tuple[str, int]] = _caller
        """Tells the report the file and the line of a step."""
        self.report: Path | None = None
        """The run's `report.html` on this machine, once the bench is closed."""
        atexit.register(self._close_at_exit)

    @classmethod
    def open(
        cls,
        bench_file: AnyPath,
        *,
        name: str | None = None,
        cache: Cache = "auto",
        strict: bool = False,
        wait: float = 60,
    ) -> Bench:
        """Starts `$BENCHPILOT`, or `benchpilot` on the PATH. If the bench's service is running, that is used."""
        process = Process(Path(bench_file))
        try:
            options = {"cache": cache, "strict": strict}
            return cls(Session(Address(process.socket), name or _caller()[0], options, wait, Path()), process)
        except BaseException:
            process.stop()
            raise

    @classmethod
    def connect(
        cls,
        url: str,
        token: str | None = None,
        *,
        certificate: AnyPath | None = None,
        name: str | None = None,
        cache: Cache = "auto",
        strict: bool = False,
        wait: float = 60,
        output: AnyPath = "benchpilot-out",
    ) -> Bench:
        """Leases the bench of a service, waiting up to `wait` seconds for it to be free.

        `token` and `certificate` default to `$BENCHPILOT_TOKEN` and `$BENCHPILOT_CERTIFICATE`. Pictures and the report
        are copied into `output`.
        """
        token = (token or os.environ.get("BENCHPILOT_TOKEN", "")).strip()
        pinned = certificate or os.environ.get("BENCHPILOT_CERTIFICATE")
        address = Address(url, token, Path(pinned) if pinned else None)
        return cls(Session(address, name or _caller()[0], {"cache": cache, "strict": strict}, wait, Path(output)))

    def __enter__(self) -> Bench:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if error is None or isinstance(error, SystemExit) and not error.code:
            return self.close()
        # The script's own exception is the one to see.
        with suppress(BenchError):
            try:
                if isinstance(error, Exception):
                    self.end_test(reason_for(error))
                    self.close(cut_short=True)
            finally:
                self._release()

    def close(self, *, cut_short: bool = False) -> None:
        """Ends the open test and the run, and frees the bench. A run that was `cut_short` has not passed."""
        if self._is_closed:
            return
        try:
            try:
                self.end_test()
            finally:
                if self._session.ask("end", {"cut_short": cut_short}).value:
                    self.report = self._session.file("report.html")
        finally:
            self._release()

    def _close_at_exit(self) -> None:
        """A script that never closes its bench must still hear the verdict of its last test."""
        try:
            self.__exit__(None, getattr(sys, "last_value", None), None)
        except BenchError as error:
            print(f"benchpilot: {error}", file=sys.stderr, flush=True)
            sys.stdout.flush()
            # By now an exception would not change the exit status.
            os._exit(1)

    def _release(self) -> None:
        if not self._is_closed:
            atexit.unregister(self._close_at_exit)
            self._is_closed = True
            self._session.close()
            if self._process:
                self._process.stop()

    @contextmanager
    def test(
        self, id: str, name: str | None = None, *, requirements: Sequence[str] = (), tags: Sequence[str] = ()
    ) -> Iterator[None]:
        """Makes the block a test of the run. After it, the bench is made safe and the routes are stored."""
        self.begin_test(id, name, requirements=requirements, tags=tags)
        try:
            yield
        except Exception as error:
            with suppress(BenchError):
                self.end_test(reason_for(error))
            raise
        self.end_test()

    def begin_test(
        self,
        id: str,
        name: str | None = None,
        *,
        requirements: Sequence[str] = (),
        tags: Sequence[str] = (),
        file: str | None = None,
        lazily: bool = False,
    ) -> None:
        """For a test runner; a script has `test`. One that begins `lazily` is in the run only if it takes a step."""
        self.end_test()
        head = {"id": id, "name": name, "requirements": list(requirements), "tags": list(tags)}
        self._next_test = {**head, "file": file or self.origin()[0]}
        if not lazily:
            self._ensure_test()

    def end_test(self, reason: Mapping[str, str] | None = None) -> None:
        """Raises a verdict that no step has raised, such as `unproven`. `reason` has a `code` and a `message`."""
        was_in_test, raised, refusal = self._is_in_test, self._raised, self._refusal
        self._is_in_test, self._next_test, self._raised, self._refusal = False, None, [], None
        self._tests_ended += 1
        reason = reason or refusal
        try:
            if was_in_test:
                self._session.ask("tests/end", {"reason": reason})
        except BenchError as error:
            if error.message not in raised and error.message != (reason or {}).get("message"):
                raise

    def _ensure_test(self) -> None:
        if self._is_closed:
            raise NoVerdict("this bench has been closed", "cancelled")
        head, self._next_test = self._next_test, None
        if head:
            self._session.ask("tests", head)
        self._is_in_test = True

    def _ask(self, route: str, step: Mapping[str, Any]) -> Result:
        try:
            self._ensure_test()
            body = encode(step, self._session.send_file)
            return self._session.ask(route, body if route == "never/end" else {**body, "origin": self.origin()})
        except BenchError as error:
            self._raised.append(error.message)
            # The bench has not seen this step, and must still not call its test passed.
            if isinstance(error, Refused) or error.code == "invalid_step":
                self._refusal = self._refusal or reason_for(error)
            raise

    def tool(self, function: Callable[..., T]) -> Callable[..., T]:
        """Lets a planner, and `call`, use a function. Its docstring and annotations tell a model what it is for."""
        tools = {**self._session.tools, function.__name__: function}
        described = [
            {"name": name, "description": inspect.getdoc(own) or name, "parameters": parameters_of(own)}
            for name, own in tools.items()
        ]
        self._session.ask("tools", described, "PUT")
        self._session.tools = tools
        return function

    def has(self, device: str) -> bool:
        """Whether the bench has an "input", "can", "console", "adb", "power", "model", or a display or bus so named."""
        return device in self._session.transport.call("GET", "/api/status")["has"]

    def signals(self) -> dict[str, float]:
        """The last value of every signal, whoever sent it. It is no check, and may be old."""
        return {own["name"]: own["value"] for own in self._session.transport.call("GET", "/api/signals")}

    def tests_of_plan(self, plan: AnyPath) -> list[dict[str, Any]]:
        """Each has an `id`, a `name`, a `line`, `requirements` and `tags`."""
        return list(self._session.call("plans/list", plans.send(self._session, Path(plan))))

    def run_test_of_plan(self, plan: AnyPath, id: str) -> None:
        """Runs one test of a plan file on this machine, with its setup and teardown, as a test of this run."""
        self.end_test()
        self._session.ask("plans/run", {**plans.send(self._session, Path(plan)), "test": id})

    def run_plan(self, plan: AnyPath) -> None:
        """Runs the tests of a plan file, up to the first that does not pass."""
        for test in self.tests_of_plan(plan):
            with suppress(Skipped):
                self.run_test_of_plan(plan, test["id"])
