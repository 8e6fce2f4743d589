"""A lease on a bench: keeping it, and asking the bench things under it."""

import hashlib
import json
import re
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .errors import BenchError, Failed, NoVerdict, Skipped
from .results import Measurement, Result
from .schemas import arguments_for
from .transport import Address, Refused, Transport

# A script that is killed frees a service's bench this much later.
LEASE_SECONDS = 10
# The longest duration that a step can have. The wait ends sooner if the service stops renewing the lease.
MAX_STEP_SECONDS = 8 * 24 * 3600
MAX_FILE_BYTES = 128 << 20
ERRORS = {"failed": Failed, "skipped": Skipped}


class Session:
    def __init__(self, address: Address, name: str, options: dict[str, Any], wait: float, output: Path) -> None:
        self.transport, self.output = Transport(address), output
        self.tools: dict[str, Callable[..., Any]] = {}
        self._sent_files: set[str] = set()
        body = {"holder": f"{name} on {socket.gethostname()}", "script": name, "ttl": f"{LEASE_SECONDS}s", **options}
        lease = self._await_lease(body, time.monotonic() + wait)
        self._path, self.run, self._folder = f"/api/sessions/{lease['id']}", lease["run"], Path(lease["folder"])
        self._ended = threading.Event()
        threading.Thread(target=self._renew, name="benchpilot lease", daemon=True).start()

    def _await_lease(self, body: dict[str, Any], deadline: float) -> Any:
        while True:
            try:
                return self.transport.call("POST", "/api/sessions", body)
            except Refused as refusal:
                if refusal.status != 409 or time.monotonic() > deadline:
                    self.transport.close()
                    raise
            time.sleep(0.5)

    def _renew(self) -> None:
        own, renewed = Transport(self.transport.address), time.monotonic()
        while not self._ended.wait(LEASE_SECONDS / 4):
            try:
                own.call("PUT", self._path, seconds=LEASE_SECONDS)
                renewed = time.monotonic()
            except Refused:
                break
            except NoVerdict:
                if time.monotonic() - renewed > 3 * LEASE_SECONDS:
                    self.transport.interrupt()
                    break
        own.close()

    def call(self, route: str, body: Any, method: str = "POST") -> Any:
        return self.transport.call(method, f"{self._path}/{route}", body, MAX_STEP_SECONDS)

    def ask(self, route: str, body: Any, method: str = "POST") -> Result:
        """Raises unless the answer is `passed`."""
        __tracebackhide__ = True
        answer = self.call(route, body, method)
        while "tool" in answer:
            answer = self.call("tools/result", self._use_tool(answer["tool"], answer["arguments"]))
        picture = self.file(answer["picture"]) if answer["picture"] else None
        if answer["verdict"] != "passed":
            error: type[BenchError] = ERRORS.get(answer["verdict"], NoVerdict)
            raise error(answer["reason"]["message"], answer["reason"]["code"], picture)
        keys = ["quantity", "value", "uncertainty", "unit"]
        return Result(answer["value"], [Measurement(*map(own.get, keys)) for own in answer["measurements"]], picture)

    def _use_tool(self, name: str, arguments: dict[str, Any]) -> dict[str, str]:
        try:
            output = self.tools[name](**arguments_for(self.tools[name], arguments))
            return {"output": output if isinstance(output, str) else "" if output is None else json.dumps(output)}
        except Exception as error:  # noqa: BLE001 (the tool is the user's code, and the planner hears of its failure)
            return {"error": f"{type(error).__name__}: {error}"}
        except BaseException as error:
            # Such as `pytest.fail`. The step must end, or the bench would wait on and refuse all else.
            refusal = {"error": f"{type(error).__name__}: {error}"}
            while "tool" in self.call("tools/result", refusal):
                pass
            raise

    def send_file(self, path: Path, name: str | None = None) -> str:
        """Returns its name on the bench. That changes with its content, since the bench reads a picture only once."""
        try:
            if path.stat().st_size > MAX_FILE_BYTES:
                raise OSError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
            content = path.read_bytes()
        except OSError as error:
            raise NoVerdict(f"cannot read {path}: {error.strerror or error}", "invalid_step") from None
        name = name or f"{hashlib.sha256(content).hexdigest()[:16]}/{path.name}"
        if name not in self._sent_files:
            self.call(f"files/{quote(name)}", content, "PUT")
            self._sent_files.add(name)
        return name

    def file(self, name: str) -> Path | None:
        """One of the run's files, on this machine. None if it cannot be fetched."""
        if self.transport.address.is_socket:
            return self._folder / name
        copy = self.output / re.sub(r"\W", "-", self.run) / name.rsplit("/", 1)[-1].replace("\\", "-")
        try:
            content = self.transport.fetch("GET", f"/api/runs/{self.run}/files/{quote(name)}")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
        except (NoVerdict, OSError):
            return None
        return copy.resolve()

    def close(self) -> None:
        """If the run has not ended, the bench cuts it short."""
        self._ended.set()
        try:
            self.transport.call("DELETE", self._path, seconds=LEASE_SECONDS)
        except NoVerdict:
            pass  # It has ended with its run, or will expire.
        self.transport.close()
