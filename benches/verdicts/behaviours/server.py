"""The device's side of a run: VNC, the power switch and the console, in one loop."""

import os
import select
import socket
import subprocess
import time
import tty
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path

from ..binary import MAX_RUN_S, Table
from .device import Device, Popup, Screen
from .player import Player
from .vnc import Connection, Key, Request, Tap

ALT_KEYSYMS = (0xFFE9, 0xFFEA)
# Bounds how long a stimulus may have waited unseen when nothing stalls.
MAX_SLEEP_S = 0.015

Pixels = Callable[[Screen, Popup | None], bytes]


class Server:
    """Alt and a letter puts the device of that letter in place, in its first state."""

    def __init__(self, devices: Mapping[str, Device], size: tuple[int, int], pixels: Pixels, folder: Path) -> None:
        self.devices, self.size, self.pixels = devices, size, pixels
        first = next(iter(devices.values()))
        self.player = Player(Device(first.start), first.start)
        self.players: dict[str, Player] = {}
        self.frame = pixels(first.start, None)
        self.connection: Connection | None = None
        self.is_alt_down = False
        self.files = ExitStack()
        self.listener = self.files.enter_context(socket.create_server(("127.0.0.1", 0)))
        os.mkfifo(folder / "power")
        self.switch = os.open(folder / "power", os.O_RDWR)
        self.console, self.terminal = os.openpty()
        tty.setraw(self.terminal)
        for descriptor in (self.switch, self.console, self.terminal):
            self.files.callback(os.close, descriptor)
        self.files.callback((folder / "power").unlink)

    def close(self) -> None:
        self.disconnect()
        self.files.close()

    def bench(self) -> Table:
        return {
            "display": {"kind": "vnc", "address": f"127.0.0.1:{self.listener.getsockname()[1]}"},
            "input": {"kind": "vnc"},
            "power": {"kind": "command", **{state: ["sh", "-c", f"echo {state} >power"] for state in ("on", "off")}},
        }

    def serve(self, process: "subprocess.Popen[bytes]") -> int | None:
        """Until benchpilot ends. Returns its exit status, or None if it hangs."""
        looked = time.monotonic()
        deadline = looked + MAX_RUN_S
        while process.poll() is None and looked < deadline:
            sources = [self.listener.fileno(), self.switch, self.console]
            sources += [self.connection.peer.fileno()] if self.connection else []
            before = time.monotonic()
            wake = min([before + MAX_SLEEP_S, *(cue.due for cue in self.player.pending[:1])])
            ready = select.select(sources, [], [], max(0, wake - before))[0]
            try:
                self.take_input(ready, looked, time.monotonic())
                self.show()
            except (ConnectionError, TimeoutError):
                self.disconnect()
            # What is read next time was not there yet when `select` last found nothing.
            looked = before if ready else max(before, wake)
        self.player.ended = self.player.ended or time.monotonic()
        return process.poll()

    def disconnect(self) -> None:
        if self.connection:
            self.connection.peer.close()
            self.connection = None
            self.player.ended = time.monotonic()
            self.player = Player(Device(self.player.screen), self.player.screen)

    def take_input(self, ready: list[int], looked: float, now: float) -> None:
        if self.switch in ready:
            for state in os.read(self.switch, 256).decode().split():
                self.player.power(state, looked, now)
        if self.console in ready and b"\r" in os.read(self.console, 4096):
            self.player.play(self.player.device.on_line, looked, now)
        if self.connection and self.connection.peer.fileno() in ready:
            for event in self.connection.receive():
                match event:
                    case Request():
                        self.player.mark_arrived(now)
                    case Tap(x, y):
                        self.player.tap(x, y, looked, now)
                    case Key(keysym, is_down):
                        self.press(keysym, is_down, looked, now)
        if self.listener.fileno() in ready:
            self.disconnect()
            self.connection = Connection(self.listener.accept()[0], self.size)

    def press(self, keysym: int, is_down: bool, looked: float, now: float) -> None:
        if keysym in ALT_KEYSYMS:
            self.is_alt_down = is_down
        elif is_down and self.is_alt_down:
            device = self.devices[chr(keysym)]
            self.player.ended = now
            self.player = self.players[chr(keysym)] = Player(device, device.start)
            self.player.play([(0, device.start)], looked, now)
        elif is_down and not self.player.pending:
            self.player.play(self.player.device.on_key, looked, now)

    def show(self) -> None:
        player, cues = self.player, len(self.player.log)
        if printed := player.advance(time.monotonic()):
            os.write(self.console, printed.encode())
        if len(player.log) > cues:
            self.frame = self.pixels(player.screen, player.popup)
        if self.connection:
            is_news = self.frame != self.connection.sent
            if self.connection.offer(self.frame):
                player.mark_sent(is_news, time.monotonic())
