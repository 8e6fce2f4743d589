"""The applications under test, by the stem of the CSV file that tests them."""

import os
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .cluster import Readings, assemble

QT = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "x86_64-linux-gnu", "qt5")
EXAMPLES = QT / "examples"
PAGES = Path(__file__).resolve().parent
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--test-type",
]


@dataclass(frozen=True)
class Application:
    width: int
    height: int
    command: Callable[[Path], list[str]]  # of the instance's own HOME


def qt_example(path: str, width: int, height: int, *arguments: str) -> Application:
    # No window manager places the window, so it is told to fill the screen.
    binary = EXAMPLES / path / Path(path).name
    return Application(width, height, lambda _: [str(binary), "-geometry", f"{width}x{height}+0+0", *arguments])


def gtk_demo(name: str, width: int, height: int) -> Application:
    return Application(width, height, lambda _: ["gtk3-demo", f"--run={name}"])


def cluster(readings: Readings) -> Application:
    example = EXAMPLES / "quickcontrols/extras/dashboard"
    return Application(1024, 600, lambda home: [str(QT / "bin/qmlscene"), str(assemble(example, readings, home))])


def web_page(page: Path, width: int, height: int) -> Application:
    def command(home: Path) -> list[str]:
        # Chromium refuses to start its sandbox as root.
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        window = ["--kiosk", "--window-position=0,0", f"--window-size={width},{height}", f"--app={page.as_uri()}"]
        return ["chromium", *CHROMIUM_FLAGS, *sandbox, f"--user-data-dir={home / 'profile'}", *window]

    return Application(width, height, command)


APPLICATIONS = {
    "automotive": qt_example("quickcontrols2/imagine/automotive", 1280, 720),
    "gallery": qt_example("quickcontrols2/gallery", 480, 560, "-style", "material"),
    "groupbox": qt_example("widgets/widgets/groupbox", 640, 480),
    "sliders": qt_example("widgets/widgets/sliders", 900, 400),
    "widget-factory": Application(1366, 768, lambda _: ["gtk3-widget-factory"]),
    "styles": qt_example("widgets/widgets/styles", 800, 520),
    "calculator": qt_example("widgets/widgets/calculator", 400, 340),
    "tabdialog": qt_example("widgets/dialogs/tabdialog", 520, 440, "/usr/share/common-licenses/GPL-3"),
    "musicplayer": qt_example("quickcontrols2/imagine/musicplayer", 1280, 720),
    "wearable": qt_example("quickcontrols2/wearable", 320, 320),
    "lineedits": qt_example("widgets/widgets/lineedits", 640, 480),
    "spinboxes": qt_example("widgets/widgets/spinboxes", 1000, 520),
    "basicsortfiltermodel": qt_example("widgets/itemviews/basicsortfiltermodel", 800, 720),
    "extension": qt_example("widgets/dialogs/extension", 400, 260),
    "licensewizard": qt_example("widgets/dialogs/licensewizard", 600, 460),
    "addressbook": qt_example("widgets/itemviews/addressbook", 640, 480),
    "widget-gallery": qt_example("widgets/gallery", 1000, 640),
    "calendarwidget": qt_example("widgets/widgets/calendarwidget", 900, 620),
    "validators": qt_example("widgets/widgets/validators", 640, 480),
    "controls-gallery": qt_example("quickcontrols/controls/gallery", 800, 600),
    "touch": qt_example("quickcontrols/controls/touch", 600, 800),
    "gallery-universal": qt_example("quickcontrols2/gallery", 480, 640, "-style", "Universal"),
    "dynamiclayouts": qt_example("widgets/layouts/dynamiclayouts", 640, 420),
    "standarddialogs": qt_example("widgets/dialogs/standarddialogs", 760, 640),
    "transformations": qt_example("widgets/painting/transformations", 960, 400, "-style", "windows"),
    "painterpaths": qt_example("widgets/painting/painterpaths", 600, 600),
    "stylesheet": qt_example("widgets/widgets/stylesheet", 640, 520),
    "customsortfiltermodel": qt_example("widgets/itemviews/customsortfiltermodel", 760, 700, "-style", "windows"),
    "screenshot": qt_example("widgets/desktop/screenshot", 520, 440),
    "chart": qt_example("widgets/itemviews/chart", 900, 560, "-style", "windows"),
    "extras": qt_example("quickcontrols/extras/gallery", 480, 700),
    "uiforms": qt_example("quickcontrols/controls/uiforms", 900, 560),
    "tableview": qt_example("quickcontrols/controls/tableview", 700, 480),
    "gtk-spinbutton": gtk_demo("spinbutton", 386, 205),
    "gtk-treestore": gtk_demo("tree_store", 650, 400),
    "gtk-assistant": gtk_demo("assistant", 665, 300),
    "gtk-modelbutton": gtk_demo("modelbutton", 270, 318),
    "basiclayouts": qt_example("widgets/layouts/basiclayouts", 640, 640),
    "basicdrawing": qt_example("widgets/painting/basicdrawing", 640, 520),
    "classwizard": qt_example("widgets/dialogs/classwizard", 720, 520),
    "findfiles": qt_example("widgets/dialogs/findfiles", 700, 400),
    "part5": qt_example("widgets/tutorials/addressbook/part5", 560, 400),
    "gtk-editable_cells": gtk_demo("editable_cells", 320, 200),
    "coldstore": web_page(PAGES / "coldstore.html", 1280, 720),
    "filler": web_page(PAGES / "filler.html", 1024, 600),
    "headunit": web_page(PAGES / "headunit.html", 1280, 720),
    "panel": web_page(PAGES / "panel.html", 1280, 720),
    "boiler": web_page(PAGES / "boiler.html", 1280, 720),
    "charger": web_page(PAGES / "charger.html", 1280, 720),
    "cluster-cruising": cluster(Readings(kph=120, thousand_rpm=3, gear="5", fuel=0.75, temperature=0.5)),
    "cluster-overheated": cluster(
        Readings(kph=40, thousand_rpm=6, gear="2", fuel=0.08, temperature=0.95, turn="Qt.LeftArrow")
    ),
}
