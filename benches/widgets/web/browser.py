"""Shows pages in the system's Chromium, and takes their pictures and their truth."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, sync_playwright

from ..focus import write_panel
from ..panels import HEIGHT, WIDTH, Panel
from ..truth import Widget
from .form_page import form_page
from .gauge_page import gauge_page
from .icon_page import icon_page

PAGES = {"web": form_page, "gauges": gauge_page, "icons": icon_page}
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--disable-quic"]
BOX_OF = """function boxOf(element) {
  const box = element.getBoundingClientRect();
  return [box.x, box.y, box.width, box.height];
}"""


def _draw(browser: Any, panel: Panel, out: Path) -> None:
    page = PAGES[panel.toolkit](panel, out / "cache")
    with browser.new_page(
        viewport={"width": WIDTH, "height": HEIGHT},
        device_scale_factor=panel.scale,
        color_scheme="dark" if page.dark else "light",
        offline=True,
    ) as tab:
        tab.set_content(f'<!doctype html><meta charset="utf-8">{page.html}')
        for script in (BOX_OF, *page.scripts()):
            tab.add_script_tag(content=script)
        records = tab.evaluate("argument => truth(argument)", page.argument)
        tab.keyboard.press("Shift")  # Frameworks show the focus only to those who use the keyboard.
        write_panel(
            out,
            panel,
            [Widget.of(record) for record in records],
            panel.scale,
            lambda: tab.screenshot(full_page=True, animations="disabled"),
            lambda index: tab.evaluate("index => giveFocus(index)", index),
        )


def draw_in_browser(panels: Sequence[Panel], out: Path) -> Iterator[str]:
    """Yields failures."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        raise OSError("chromium is not on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=FLAGS) as browser:
        for panel in panels:
            try:
                _draw(browser, panel, out)
            except Error as error:
                yield f"{panel.name}: {error}"
