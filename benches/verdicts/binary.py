"""Writes a bench and a plan, runs benchpilot on them, and reads its verdicts."""

import json
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

Table = Mapping[str, object]
MAX_RUN_S = 900


class BrokenRun(Exception):
    """benchpilot gave no verdicts."""


@dataclass(frozen=True)
class Verdict:
    name: str
    message: str


def inline(value: object) -> str:
    """As TOML, on one line."""
    if isinstance(value, Mapping):
        pairs = (f"{key if key.isidentifier() else inline(key)} = {inline(item)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value:
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False)


def write_files(folder: Path, bench: Table, tests: Sequence[Table]) -> None:
    def lines(table: Table) -> str:
        return "".join(f"{key} = {inline(value)}\n" for key, value in table.items())

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "bench.toml").write_text(lines(bench), encoding="utf-8")
    (folder / "plan.toml").write_text("\n".join(f"[[test]]\n{lines(test)}" for test in tests), encoding="utf-8")


@contextmanager
def started(binary: Path, folder: Path, cache: str, niceness: int) -> Iterator["subprocess.Popen[bytes]"]:
    arguments = ["run", "plan.toml", "--bench", "bench.toml", "--out", "out", "--cache", cache]
    with (folder / "output.txt").open("wb") as output:
        command = ["nice", f"-n{niceness}", str(binary), *arguments]
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def read_verdicts(folder: Path, status: int | None, ids: Sequence[str]) -> dict[str, Verdict]:
    """`status` is None for a run that did not end."""
    result = folder / "out" / "result.json"
    if status not in (0, 1, 3) or not result.exists():
        output = (folder / "output.txt").read_text(encoding="utf-8", errors="replace")
        raise BrokenRun(f"{folder}: {'it hung' if status is None else f'exit status {status}'}\n{output[-1500:]}")
    verdicts = {}
    for test in json.loads(result.read_bytes())["tests"]:
        reason = test.get("reason")
        verdicts[test["id"]] = Verdict(test["verdict"], f"{reason['code']}: {reason['message']}" if reason else "")
    if set(verdicts) != set(ids):
        raise BrokenRun(f"{folder}: the results are not of the plan's tests")
    return verdicts
