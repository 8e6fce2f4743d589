"""The command line of a training."""

import argparse
from pathlib import Path


def parser_of(description: str | None, steps: int, networks: int | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("binary", type=Path, help="benchpilot, which finds the widgets")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True, help="the ONNX file")
    parser.add_argument("--leave-out", nargs="+", default=[], metavar="TOOLKIT", help="score these, and do not learn")
    if networks:
        parser.add_argument("--networks", type=int, default=networks)
    parser.add_argument("--steps", type=int, default=steps, help="for each network")
    return parser
