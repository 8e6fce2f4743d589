"""The benchmarks. Usage: main.py BENCHPILOT PART...; docs/speed.md has the method."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from harness import TARGETS, Rig, row

PARTS = ["replay", "tabs", "vision", "intake", "restbus", "memory", "growth", "decoding", "scripting", "tags"]
PARTS += ["night", "pool"]


def main() -> int:
    if len(sys.argv) < 3 or not set(sys.argv[2:]) <= set(PARTS):
        print(f"usage: {sys.argv[0]} BENCHPILOT {'|'.join(PARTS)}...", file=sys.stderr)
        return 2
    # Readings that are kept from run to run would make OCR look free.
    os.environ.pop("BENCHPILOT_READINGS", None)
    about = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(": ")[1] for line in about if line.startswith("model name")), os.uname().machine)
    print(f"{model}, {os.cpu_count()} cores", flush=True)
    for part in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            importlib.import_module(part).measure(Rig(Path(sys.argv[1]).resolve(), Path(folder)))
    if TARGETS:
        print("\nThe targets")
    for work, result, is_met in TARGETS:
        row(work, result, is_met)
    return 0


if __name__ == "__main__":
    sys.exit(main())
