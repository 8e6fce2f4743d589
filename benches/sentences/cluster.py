"""Qt's dashboard example, held still. It is put together at run time from the installed files."""

from dataclasses import dataclass
from pathlib import Path

NO_TURN = "-1"


@dataclass(frozen=True)
class Readings:
    kph: int
    thousand_rpm: float
    gear: str
    fuel: float
    temperature: float
    turn: str = NO_TURN

    def as_qml(self) -> str:
        return f"""import QtQuick 2.2
Item {{
    property real kph: {self.kph}
    property real rpm: {self.thousand_rpm}
    property string gear: "{self.gear}"
    property real fuel: {self.fuel}
    property real temperature: {self.temperature}
    property int turnSignal: {self.turn}
}}
"""


def assemble(example: Path, readings: Readings, folder: Path) -> Path:
    """Returns the file for qmlscene."""
    for source in (example / "qml").glob("*.qml"):
        # qmlscene lacks the resources that are compiled into the example's binary.
        text = source.read_text(encoding="utf-8").replace("qrc:", example.as_uri())
        (folder / source.name).write_text(text, encoding="utf-8")
    (folder / "ValueSource.qml").write_text(readings.as_qml(), encoding="utf-8")
    return folder / "dashboard.qml"
