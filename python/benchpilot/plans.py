"""Taking a plan file, with the files that it names, to the bench."""

import hashlib
import os
import re
from pathlib import Path

from .session import Session

QUOTED = re.compile(r""""([^"\n]+\.\w{2,4})"|'([^'\n]+\.\w{2,4})'""")


def files_of(plan: Path) -> set[Path]:
    """The plan, and each file that a quoted text in it names."""
    found, pending = set(), [plan]
    while pending:
        path = Path(os.path.abspath(pending.pop()))
        if path in found:
            continue
        found.add(path)
        if path.suffix.lower() == ".toml" and path.is_file():
            names = [double or single for double, single in QUOTED.findall(path.read_text("utf-8", errors="replace"))]
            pending += [path.parent / name for name in names if os.path.isfile(path.parent / name)]
    return found


def send(session: Session, plan: Path) -> dict[str, str]:
    """Returns the plan's address on the bench. Its name there starts at the working folder, where that holds it all."""
    files = sorted(files_of(plan))
    is_here = all(path.is_relative_to(Path.cwd()) for path in files)
    root = Path.cwd() if is_here else Path(os.path.commonpath([path.parent for path in files]))
    versions = [(path, os.path.getmtime(path)) for path in files if path.exists()]
    folder = "plan-" + hashlib.sha256(repr(versions).encode()).hexdigest()[:16]
    for path in files:
        session.send_file(path, f"{folder}/{path.relative_to(root).as_posix()}")
    return {"folder": folder, "plan": Path(os.path.abspath(plan)).relative_to(root).as_posix()}
