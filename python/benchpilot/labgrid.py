"""A bench as a resource and a driver of labgrid. Name this module under `imports` in the environment file."""

from __future__ import annotations

from typing import Literal

import attr
from labgrid.driver import Driver
from labgrid.factory import target_factory
from labgrid.protocol import PowerProtocol
from labgrid.resource import Resource

from .bench import Bench, Cache


@attr.s(eq=False)
class BenchpilotService(Resource):  # type: ignore[misc]
    """The address of a bench's service. It holds no token, since a coordinator shows resources to everybody."""

    url: str = attr.ib(kw_only=True, validator=attr.validators.instance_of(str))


@attr.s(eq=False)
class BenchpilotDriver(Driver, PowerProtocol):  # type: ignore[misc]
    """Leases the bench while it is active. Its steps are one run, whose report is copied into `output`.

    The token and the certificate come from `$BENCHPILOT_TOKEN` and `$BENCHPILOT_CERTIFICATE`.
    """

    bindings = {"service": BenchpilotService}  # noqa: RUF012 - labgrid replaces it on each instance

    cache: Cache = attr.ib(default="auto")
    strict: bool = attr.ib(default=False)
    wait: float = attr.ib(default=60)
    output: str = attr.ib(default="benchpilot-out")
    _bench: Bench | None = attr.ib(default=None, init=False)

    def on_activate(self) -> None:
        name = f"labgrid {self.target.name}"
        self._bench = Bench.connect(
            self.service.url, name=name, cache=self.cache, strict=self.strict, wait=self.wait, output=self.output
        )

    def on_deactivate(self) -> None:
        bench, self._bench = self._bench, None
        if bench:
            bench.close()

    def get_bench(self) -> Bench:
        """The bench with all its verbs. It activates the driver if that has not been done."""
        self.target.activate(self)
        assert self._bench
        return self._bench

    def on(self) -> None:
        self._power("on")

    def off(self) -> None:
        self._power("off")

    def cycle(self) -> None:
        self._power("cycle")

    def _power(self, change: Literal["on", "off", "cycle"]) -> None:
        self.get_bench().power(change)


target_factory.reg_resource(BenchpilotService)
target_factory.reg_driver(BenchpilotDriver)
