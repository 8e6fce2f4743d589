"""From Python's values to a step as a plan has it."""

import enum
import keyword
import os
from collections.abc import Callable, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from .errors import NoVerdict
from .locators import Table
from .results import Match

FILE_KEYS = {"replay", "file", "knowledge_files"}
PICTURE_KEYS, PICTURE_SUFFIXES = {"image", "telltale"}, {".png", ".jpg", ".jpeg"}
# What is under these is the user's own data.
DATA_KEYS = {"with", "schema", "set", "ramp"}


def encode(value: Any, send_file: Callable[[Path], str], key: str = "", is_data: bool = False) -> Any:
    """`send_file` takes a file that the step names to the bench, and returns its name there."""
    is_data = is_data or key in DATA_KEYS
    match value:
        case Table():
            return encode(value.keys, send_file, "", is_data)
        case Mapping():
            parts = {
                own if is_data else plan_key(own): part for own, part in value.items() if is_data or part is not None
            }
            return {own: encode(part, send_file, own, is_data) for own, part in parts.items()}
        case Match():
            return list(value.point)
        case list() | tuple():
            return [encode(item, send_file, key, is_data) for item in value]
        case enum.Enum():
            return value.value
        case timedelta():
            return f"{value / timedelta(milliseconds=1):.3f}ms"
        case str() | os.PathLike():
            text = os.fspath(value)
            is_file = key in FILE_KEYS or key in PICTURE_KEYS and Path(text).suffix.lower() in PICTURE_SUFFIXES
            return send_file(Path(text)) if is_file and not is_data else text
    return value


def plan_key(name: str) -> str:
    """`for_` is `for`, which Python keeps for itself."""
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def check_of(what: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """A check's table. Here a string is a text."""
    if isinstance(what, str):
        # As a text, a sentence would never be on the screen, and a check of its absence would always pass.
        if '"' in what:
            raise NoVerdict(
                f"here a string is a text, and {what!r} looks like a sentence; write Text(...)", "invalid_step"
            )
        return {"text": what, **options}
    return {**(what.keys if isinstance(what, Table) else what or {}), **options}
