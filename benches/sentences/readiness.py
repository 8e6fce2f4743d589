"""Waits for an application to be drawn. It reads no text, so that the wait does not rest on what is measured."""

import struct
import time
import zlib

from .binary import Bench
from .desktop import Desktop, NoDesktop

MAX_START_S = 90
MAX_SETTLE_S = 6  # spinners and turn indicators never come to rest
STILL_S = 1
PAUSE_S = 0.3
BLANK_BYTE_VALUES = 48


def is_blank(png: bytes) -> bool:
    """A few flat colours leave few byte values under any PNG filter, and smoothed text leaves most of them."""
    position, packed = 8, bytearray()
    while position < len(png):
        length, kind = struct.unpack_from(">I4s", png, position)
        if kind == b"IDAT":
            packed += png[position + 8 : position + 8 + length]
        position += length + 12
    return len(set(zlib.decompress(packed))) <= BLANK_BYTE_VALUES


def wait_until_ready(bench: Bench, desktop: Desktop) -> None:
    deadline = time.monotonic() + MAX_START_S
    while is_blank(picture := bench.shot()):
        if (status := desktop.application.poll()) is not None:
            raise NoDesktop(f"the application ended with status {status}")
        if time.monotonic() > deadline:
            raise NoDesktop(f"the screen stayed blank for {MAX_START_S} s")
        time.sleep(PAUSE_S)
    drawn = changed = time.monotonic()
    while time.monotonic() < min(changed + STILL_S, drawn + MAX_SETTLE_S):
        time.sleep(PAUSE_S)
        if (latest := bench.shot()) != picture:
            picture, changed = latest, time.monotonic()
