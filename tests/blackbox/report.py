"""Reads ./out/report.html and ./annotated.html in headless Chromium."""

import re
from itertools import pairwise
from pathlib import Path

from browser import PHONE, chromium, look_at
from playwright.sync_api import expect


def color(element):
    return element.evaluate("element => getComputedStyle(element).color")


def milliseconds(text):
    number, unit = re.match(r"([\d.]+) (ms|s)", text).groups()
    return float(number) * (1000 if unit == "s" else 1)


with chromium() as context:
    page = context.new_page()
    page.goto(Path("out/report.html").resolve().as_uri())

    def test(name):
        return page.locator(f".test:has(#test-{name})")

    parts = page.locator("h1 span")
    expect(parts).to_have_text(["2 passed", "1 of them healed", "2 failed", "1 with an error"])
    assert color(parts.nth(0)) == color(test("good").locator(".verdict")) != color(parts.nth(2))
    expect(page.locator(".test > summary > b")).to_have_text(["blink", "picture", "twins", "healed", "good"])
    expect(page.locator("#requirements tr")).to_have_text([re.compile(r"R-9.*failed"), re.compile(r"R-10✓.passed")])
    assert page.locator("#requirements").bounding_box()["y"] < test("blink").bounding_box()["y"]

    blink = test("blink")
    expect(blink.locator("summary .reason")).to_contain_text("plan.toml, line")
    broke = milliseconds(blink.locator(".timeline .check.failed").get_attribute("title"))
    went_off = milliseconds(blink.locator(".timeline .sent").last.get_attribute("title"))
    assert broke < went_off + 100, (broke, went_off)
    assert milliseconds(blink.locator("pre span").first.text_content()) < 3000, "it counts from the test"
    boxes = blink.locator("section.failed rect")
    assert "rgb(53, 224, 124)" not in boxes.evaluate_all("all => all.map(box => getComputedStyle(box).stroke)")
    signs = blink.locator(".timeline .check").evaluate_all("all => all.map(at => getComputedStyle(at, '::after').content)")
    assert set(signs) == {'"✓"', '"✗"'}

    moments, shown = blink.locator(".clip input"), blink.locator(".moment:visible")
    moments.first.click()
    seen = set()
    for _ in range(moments.count()):
        seen.add((shown.locator("use").get_attribute("href"), shown.locator("td").last.text_content()))
        page.keyboard.press("ArrowRight")
    assert len({picture for picture, _ in seen}) >= 2 and "Left" in {value for _, value in seen}, seen

    expect(test("picture").locator("figure.reference use")).to_have_count(1)
    expect(test("twins").locator("figure.missed rect")).to_have_count(2)

    picture = test("picture").locator("figure.missed svg")
    small = picture.bounding_box()["width"]
    test("picture").locator("figure.missed button").click()
    assert picture.bounding_box()["width"] > small
    page.keyboard.press("Escape")
    assert picture.bounding_box()["width"] == small

    page.locator("#requirements a", has_text="healed").click()
    healed = test("healed")
    expect(healed.locator("summary .chip.healed")).to_have_text("healed")
    expect(healed.locator("figure.sought").first).to_be_visible()
    expect(healed.locator(".failed, .missed")).to_have_count(0)

    page.set_viewport_size(PHONE)
    title = healed.locator("header:has(.chip.healed) .text")
    title.scroll_into_view_if_needed()
    assert title.bounding_box()["width"] > 200
    ticks = blink.locator(".axis i").evaluate_all("all => all.map(tick => [tick.offsetLeft, tick.scrollWidth])")
    assert all(left + width <= following for (left, width), (following, _) in pairwise(ticks)), ticks
    look_at(page, "report")

    page.add_init_script("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    page.goto(Path("annotated.html").resolve().as_uri())
    page.locator("li button", has_text="Auto").first.click()
    page.locator("li button", has_text="Front").first.hover()
    assert page.evaluate("String(getSelection())") == '{ text = "Auto", right_of = { text = "Front" } }'
