"""A device behind a VNC server on loopback, which answers each tap at once and notes the times."""

import contextlib
import socket
import struct
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PIL import Image, ImageChops


def pixels(picture: Image.Image) -> bytes:
    return picture.tobytes("raw", "BGRX")


def scrolled(picture: Image.Image, rows: int) -> bytes:
    return pixels(ImageChops.offset(picture, 0, rows))


@dataclass
class Client:
    link: socket.socket
    is_waiting: bool = False
    shown: bytes | None = None


class Device:
    """`answer` gets the place of each tap, and gives the frames that follow it, at 30 a second."""

    def __init__(self, first: Image.Image, answer: Callable[[int, int], Iterable[bytes]]) -> None:
        self.size, self.frame, self.answer = first.size, pixels(first), answer
        self.pressed: list[float] = []
        self.answered: list[float] = []
        self.refuses_until = 0.0
        self.clients: list[Client] = []
        self.lock = threading.Lock()
        self.listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self.accept, daemon=True).start()

    def bench(self, more: str = "") -> str:
        port = self.listener.getsockname()[1]
        return f"input.kind = 'vnc'\ndisplay = {{ kind = 'vnc', address = '127.0.0.1:{port}' }}\n{more}"

    def drop(self, seconds: float) -> None:
        self.refuses_until = time.monotonic() + seconds
        for client in list(self.clients):
            with contextlib.suppress(OSError):
                client.link.shutdown(socket.SHUT_RDWR)

    def accept(self) -> None:
        while True:
            threading.Thread(target=self.serve, args=[Client(self.listener.accept()[0])], daemon=True).start()

    def serve(self, client: Client) -> None:
        self.clients.append(client)
        with contextlib.suppress(OSError, struct.error, IndexError), client.link as link, link.makefile("rb") as heard:
            if time.monotonic() >= self.refuses_until:
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for greeting, length in [(b"RFB 003.008\n", 12), (b"\1\1", 1), (bytes(4), 1)]:
                    link.sendall(greeting)
                    heard.read(length)
                link.sendall(struct.pack(">HH20x", *self.size))
                self.listen(client, heard.read)
        self.clients.remove(client)

    def listen(self, client: Client, read: Callable[[int], bytes]) -> None:
        is_down = False
        while True:
            kind = read(1)[0]
            if kind == 2:
                read(4 * struct.unpack(">xH", read(3))[0])
            elif kind == 3:
                is_incremental = read(9)[0]
                with self.lock:
                    client.is_waiting = True
                    self.update(client, must_answer=not is_incremental)
            elif kind == 5:
                buttons, x, y = struct.unpack(">BHH", read(5))
                if buttons and not is_down:
                    self.pressed.append(time.perf_counter())
                elif is_down and not buttons:
                    threading.Thread(target=self.play, args=[self.answer(x, y)], daemon=True).start()
                is_down = bool(buttons)
            else:
                read({0: 19, 4: 7}[kind])

    def play(self, frames: Iterable[bytes]) -> None:
        for index, frame in enumerate(frames):
            time.sleep(1 / 30 if index else 0)
            with self.lock:
                self.frame = frame
                self.answered.append(time.perf_counter())
                for client in list(self.clients):
                    with contextlib.suppress(OSError):
                        self.update(client, must_answer=False)

    def update(self, client: Client, must_answer: bool) -> None:
        is_new = client.shown is not self.frame
        if client.is_waiting and (is_new or must_answer):
            width, height = self.size if is_new else (1, 1)
            client.is_waiting, client.shown = False, self.frame
            client.link.sendall(struct.pack(">BxH4xHHi", 0, 1, width, height, 0))
            client.link.sendall(memoryview(self.frame)[: 4 * width * height])
