"""Words and numbers, each used once in a picture, so that no case can satisfy or spoil another's check."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")

NOUNS = """Inlet Outlet Boiler Tank Feed Return Supply Drain Motor Spindle Rotor Brake Cabin Trailer Coolant Filter
    Burner Chiller Mixer Dryer Oven Nozzle Hopper Winch Crane Blower Turbine Gearbox Axle Piston Heater Vent Bypass
    Header Sump Silo Kiln Lathe Gantry Clutch Wiper Mirror Camera Radar Beacon Modem Router Antenna Charger Battery
    Inverter Rectifier Breaker Feeder Damper Agitator Reactor Column Scrubber Cyclone Elevator Shuttle Gripper Turret
    Platen Roller Cutter Welder Laser Vacuum Steam Glycol Brine Diesel Oxygen Argon Exhaust Intake Freezer Hatch
    Ramp Boom Bucket Auger Sprayer Seeder Compass Sonar Anchor Rudder Ballast Galley""".split()  # noqa: SIM905
TAG_PREFIXES = ["P-", "TT-", "FT-", "PT-", "V-", "M", "K", "XV-", "LIC-"]
SHORT_TAG_PREFIXES = ["L", "T", "Q", "CH", "Zone "]
UNITS = ["°C", "°F", "%", "bar", "kPa", "V", "A", "kW", "Hz", "rpm", "km/h", "km", "mm", "kg", "Nm", "psi"]
STATES = """Running Stopped Standby Filling Cleaning Purging Holding Venting Dosing Priming Rinsing Parked Idle Manual
    Remote Waiting Blocked Tripped Loading Homing Jogging Curing Soaking Weighing""".split()  # noqa: SIM905


class NoRoom(Exception):
    """The case does not fit its picture, and another must be drawn."""


class Words:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.taken: set[object] = set()

    def claim(self, item: Item) -> Item:
        if item in self.taken:
            raise NoRoom
        self.taken.add(item)
        return item

    def take(self, items: Sequence[Item]) -> Item:
        free = [item for item in items if item not in self.taken]
        if not free:
            raise NoRoom
        return self.claim(self.rng.choice(free))

    def noun(self) -> str:
        return self.take(NOUNS)

    def state(self) -> str:
        return self.take(STATES)

    def number(self) -> int:
        return self.take(range(12, 99) if self.rng.random() < 0.6 else range(102, 990))

    def tags(self, count: int) -> list[str]:
        """Neighbours, such as P-101 and P-102."""
        if self.rng.random() < 0.3:
            prefix = self.take(SHORT_TAG_PREFIXES)
            return [f"{prefix}{row + 1}" for row in range(count)]
        prefix, first = self.take(TAG_PREFIXES), 100 * self.rng.randint(1, 8) + self.rng.randint(1, 25)
        return [f"{prefix}{self.claim(first + row)}" for row in range(count)]
