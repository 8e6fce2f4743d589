"""HTTP to a bench's service, on its socket or over TCP."""

import http.client
import json
import os
import socket
import ssl
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .errors import NoVerdict

CONNECT_SECONDS = 10
# The service closes a connection that has been idle for 20 seconds.
MAX_IDLE_SECONDS = 10
MAX_ANSWER_BYTES = 256 << 20
CODES = {400: "invalid_step", 413: "invalid_step", 404: "cancelled"}


class Refused(NoVerdict):
    """The service has answered with an error."""

    status = 0


@dataclass(frozen=True)
class Address:
    """`url` is http://, https:// or the path of a socket. A `certificate` is the only one that is trusted."""

    url: str
    token: str | None = field(default=None, repr=False)
    certificate: Path | None = None

    @property
    def is_socket(self) -> bool:
        return "://" not in self.url

    def connect(self) -> http.client.HTTPConnection:
        if self.is_socket:
            return _over_socket(Path(self.url))
        parts = urlsplit(self.url)
        if parts.scheme == "https":
            return _over_tls(parts.netloc, self.certificate)
        if parts.scheme != "http" or self.certificate:
            raise OSError("with a certificate, write https://" if self.certificate else "write http:// or https://")
        connection = http.client.HTTPConnection(parts.netloc, timeout=CONNECT_SECONDS)
        connection.connect()
        return connection


def _over_socket(path: Path) -> http.client.HTTPConnection:
    connection = http.client.HTTPConnection("localhost")
    connection.sock = socket.socket(socket.AF_UNIX)
    connection.sock.settimeout(CONNECT_SECONDS)
    # A socket's path may have only 107 bytes, so it is reached through its open folder.
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        connection.sock.connect(f"/proc/self/fd/{folder}/{path.name}")
    finally:
        os.close(folder)
    return connection


def _over_tls(host: str, certificate: Path | None) -> http.client.HTTPConnection:
    context = ssl.create_default_context()
    if certificate:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    connection = http.client.HTTPSConnection(host, timeout=CONNECT_SECONDS, context=context)
    connection.connect()
    if certificate:
        shown = ssl.DER_cert_to_PEM_cert(connection.sock.getpeercert(binary_form=True) or b"")
        if "".join(shown.split()) not in "".join(certificate.read_text().split()):
            connection.close()
            raise OSError(f"its certificate is not the one in {certificate}")
    return connection


class Transport:
    """One connection, for one thread. No request is sent twice, since a step must not be taken twice."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._connection: http.client.HTTPConnection | None = None
        self._used = 0.0

    def call(self, method: str, path: str, body: Any = None, seconds: float = 60) -> Any:
        return json.loads(self.fetch(method, path, body, seconds))

    def fetch(self, method: str, path: str, body: Any = None, seconds: float = 60) -> bytes:
        content = body if body is None or isinstance(body, bytes) else json.dumps(body, allow_nan=False).encode()
        headers = {"authorization": f"Bearer {self.address.token}"} if self.address.token else {}
        if time.monotonic() - self._used > MAX_IDLE_SECONDS:
            self.close()
        try:
            connection = self._connection = self._connection or self.address.connect()
            connection.sock.settimeout(seconds)
            connection.request(method, path, content, headers)
            response = connection.getresponse()
            answer = response.read(MAX_ANSWER_BYTES)
        except BaseException as error:
            self.close()
            if not isinstance(error, OSError | http.client.HTTPException):
                raise
            raise NoVerdict(f"cannot reach the service at {self.address.url}: {error}", "device_lost") from None
        self._used = time.monotonic()
        if response.will_close or not response.isclosed():
            self.close()
        if response.status >= 300:
            raise _refusal(response.status, answer)
        return answer

    def interrupt(self) -> None:
        """From another thread, ends the wait for an answer."""
        with suppress(OSError, AttributeError):
            self._connection.sock.shutdown(socket.SHUT_RDWR)  # type: ignore[union-attr]

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def _refusal(status: int, answer: bytes) -> Refused:
    try:
        message = json.loads(answer)["error"]
    except (ValueError, LookupError, TypeError):
        message = f"the service answered with the status {status}"
    if status == 401:
        message = "the service wants its token; give `token`, or set BENCHPILOT_TOKEN"
    refusal = Refused(message, CODES.get(status, "refused"))
    refusal.status = status
    return refusal
