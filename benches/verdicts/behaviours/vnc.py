"""The server's side of one RFB 3.8 connection, with raw pixels."""

import socket
import struct
from collections.abc import Iterator
from dataclasses import dataclass

# 32 bits, little-endian, B G R x.
PIXEL_FORMAT = struct.pack(">4B3H3B3x", 32, 24, 0, 1, 255, 255, 255, 16, 8, 0)
SET_PIXEL_FORMAT, SET_ENCODINGS, UPDATE_REQUEST, KEY, POINTER, CUT_TEXT = 0, 2, 3, 4, 5, 6
MESSAGE_LENGTHS = {SET_PIXEL_FORMAT: 20, SET_ENCODINGS: 4, UPDATE_REQUEST: 10, KEY: 8, POINTER: 6, CUT_TEXT: 8}
MAX_WAIT_S = 30


@dataclass(frozen=True)
class Key:
    keysym: int
    is_down: bool


@dataclass(frozen=True)
class Tap:
    x: int
    y: int


class Request:
    """A client asks for an update when it has taken in the one before."""


class Connection:
    def __init__(self, peer: socket.socket, size: tuple[int, int]) -> None:
        self.peer, self.size = peer, size
        self.unread = b""
        self.sent: bytes | None = None
        self.wants_change = self.wants_answer = self.is_pressed = False
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer.settimeout(MAX_WAIT_S)
        for message, answer_length in [(b"RFB 003.008\n", 12), (b"\x01\x01", 1), (bytes(4), 1)]:
            peer.sendall(message)
            peer.recv(answer_length, socket.MSG_WAITALL)
        peer.sendall(struct.pack(">2H", *size) + PIXEL_FORMAT + struct.pack(">I", 3) + b"hmi")

    def receive(self) -> Iterator[Key | Tap | Request]:
        data = self.peer.recv(1 << 16)
        if not data:
            raise ConnectionResetError
        self.unread += data
        while message := self.next_message():
            if message[0] == SET_PIXEL_FORMAT and message[4:17] != PIXEL_FORMAT[:13]:
                raise NotImplementedError("the client asks for another pixel format")
            if message[0] == UPDATE_REQUEST:
                self.wants_change = True
                self.wants_answer |= not message[1]
                if not message[1] and struct.unpack(">2H", message[6:]) != (1, 1):
                    self.sent = None
                yield Request()
            elif message[0] == KEY:
                yield Key(int.from_bytes(message[4:]), bool(message[1]))
            elif message[0] == POINTER:
                was_pressed, self.is_pressed = self.is_pressed, bool(message[1] & 1)
                if was_pressed and not self.is_pressed:
                    yield Tap(*struct.unpack(">2H", message[2:]))

    def next_message(self) -> bytes:
        if not self.unread:
            return b""
        length = MESSAGE_LENGTHS[self.unread[0]]
        if self.unread[0] == SET_ENCODINGS:
            length += 4 * int.from_bytes(self.unread[2:4])
        elif self.unread[0] == CUT_TEXT:
            length += int.from_bytes(self.unread[4:8])
        if len(self.unread) < length:
            return b""
        message, self.unread = self.unread[:length], self.unread[length:]
        return message

    def offer(self, pixels: bytes) -> bool:
        """Sends what the client has asked for. Returns whether it has been sent these pixels, now or before."""
        is_new = pixels != self.sent
        if self.wants_answer or (is_new and self.wants_change):
            size, body = (self.size, pixels) if is_new else ((1, 1), pixels[:4])
            self.peer.sendall(struct.pack(">BxH4Hi", 0, 1, 0, 0, *size, 0) + body)
            self.sent, self.wants_change, self.wants_answer = pixels, False, False
        return self.sent is pixels or not is_new
