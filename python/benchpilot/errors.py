"""A fault of the device is an assertion that fails. A fault of the bench is not."""

from pathlib import Path


class BenchError(Exception):
    """A step that did not pass. `code` is the reason code of `result.json`, and `picture` shows the screen then."""

    def __init__(self, message: str, code: str, picture: Path | None = None) -> None:
        super().__init__(message, code, picture)
        self.message, self.code, self.picture = message, code, picture

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]" + (f"\nPicture: {self.picture}" if self.picture else "")


class Failed(BenchError, AssertionError):
    """The device misbehaved."""


class NoVerdict(BenchError):
    """The bench, the test or a planner kept the step from a verdict. It says nothing of the device."""


class Skipped(BenchError):
    """A plan says that this test is to be skipped."""


def reason_for(error: BaseException) -> dict[str, str]:
    """How the bench's report tells of an exception that has ended a test."""
    if isinstance(error, BenchError):
        return {"code": error.code, "message": error.message}
    if isinstance(error, AssertionError):
        return {"code": "check_failed", "message": f"an assertion of the script failed: {error}"}
    return {"code": "script_error", "message": f"the script raised {type(error).__name__}: {error}"}
