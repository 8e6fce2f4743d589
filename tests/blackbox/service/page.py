"""Uses a service's page in headless Chromium. Usage: page.py URL TOKEN"""

import os
import sys

from openapi_spec_validator import validate
from playwright.sync_api import expect, sync_playwright

NAME = "<img src=x onerror=alert(1)> & </script>"
url, token = sys.argv[1:]
expect.set_options(timeout=90_000)

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path="/usr/bin/chromium")
    context = browser.new_context(viewport={"width": 1500, "height": 1150})
    context.set_default_timeout(90_000)
    mishaps = []
    context.on("dialog", mishaps.append)
    context.on("weberror", lambda error: mishaps.append(error.error))
    page = context.new_page()

    page.goto(url)
    for attempt in ["wrong", token]:
        page.fill("#token", attempt)
        with page.expect_navigation():
            page.click("button")
    validate(context.request.get(f"{url}/api/openapi.json").json())
    expect(page.locator("#tests")).to_contain_text(f"<b>1{NAME}")
    page.get_by_role("button", name="Run now").click()
    expect(page.locator("#trends circle")).to_have_count(2)
    expect(page.locator("#signals")).to_contain_text("Media_Volume")
    expect(page.locator("#schedule")).to_contain_text("<i>nightly</i>")

    def at(x, y):
        box = page.locator("#screen").bounding_box()
        return box["x"] + x * box["width"] / 1280, box["y"] + y * box["height"] / 720

    page.mouse.move(*at(20, 490))
    page.mouse.down()
    page.mouse.move(*at(144, 540))
    page.mouse.up()
    expect(page.locator("#snippets")).to_contain_text('{ tap = { text = "Media", region = [')

    picture = page.locator("#screen").get_attribute("src")
    page.get_by_role("button", name="Take control").click()
    expect(page.locator("#headline")).to_contain_text("leased by the page")
    page.mouse.click(*at(82, 515))
    expect(page.locator("#answer")).to_contain_text("passed")
    expect(page.locator("#screen")).not_to_have_attribute("src", picture)
    assert "Paused" in context.request.post(f"{url}/api/look").text()
    page.get_by_role("button", name="Give back").click()
    expect(page.locator("#headline")).to_contain_text("idle")

    with context.expect_page() as opened:
        page.locator("#runs a").first.click()
    report = opened.value
    expect(report.locator("body")).to_contain_text(NAME)
    report.wait_for_load_state()
    for each in [page, report]:
        assert each.locator("img[src=x]").count() == 0
    assert not mishaps, mishaps
    if folder := os.environ.get("PAGE_PICTURES"):
        for name, each in {"page": page, "report": report}.items():
            each.screenshot(path=f"{folder}/{name}.png", full_page=True)
