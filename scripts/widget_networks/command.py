"""The command line of a training."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch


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


def add_run_options(parser: argparse.ArgumentParser, rate: float) -> None:
    """For a network that learns in several runs."""
    parser.add_argument("--state", type=Path, help="a file to go on from, if it exists, and to leave the state in")
    parser.add_argument("--rate", type=float, default=rate, help="the highest learning rate")


@contextmanager
def kept_state(network: Any, path: Path | None) -> Iterator[None]:
    if path and path.exists():
        network.load_state_dict(torch.load(path))
    yield
    if path:
        torch.save(network.state_dict(), path)
