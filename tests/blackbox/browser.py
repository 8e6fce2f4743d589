"""Headless Chromium for the tests of pages. With PAGE_PICTURES, they leave screenshots in that folder."""

import os
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

DESKTOP, PHONE = {"width": 1400, "height": 1000}, {"width": 390, "height": 844}
expect.set_options(timeout=90_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path="/usr/bin/chromium").new_context(viewport=DESKTOP)
        context.set_default_timeout(90_000)
        mishaps = []
        context.on("dialog", mishaps.append)
        context.on("weberror", lambda error: mishaps.append(error.error))
        yield context
        assert not mishaps, mishaps


def look_at(page, name):
    """Checks that nothing sticks out sideways, at the width of a phone and of a desktop."""
    for kind, size in {"phone": PHONE, "desktop": DESKTOP}.items():
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], (name, kind)
        if folder := os.environ.get("PAGE_PICTURES"):
            page.add_style_tag(content="section.step { content-visibility: visible }")
            page.screenshot(path=f"{folder}/{name}-{kind}.png", full_page=True)


def sign_in(context, url, token):
    page = context.new_page()
    page.goto(url)
    page.fill("#token", token)
    with page.expect_navigation():
        page.click("button")
    return page


def on_screen(page, x, y):
    """Where the page shows that pixel of the device."""
    screen = page.locator("#screen")
    screen.scroll_into_view_if_needed()
    page.wait_for_function("() => document.getElementById('screen').naturalWidth > 0")
    box = screen.bounding_box()
    scale = box["width"] / screen.evaluate("screen => screen.naturalWidth")
    return box["x"] + x * scale, box["y"] + y * scale


def draw_box(page, left, top, right, bottom):
    page.mouse.move(*on_screen(page, left, top))
    page.mouse.down()
    page.mouse.move(*on_screen(page, right, bottom))
    page.mouse.up()
