"""Uses a service's page in headless Chromium. Usage: page.py URL TOKEN"""

import re
import sys
from pathlib import Path

from browser import chromium, draw_box, look_at, on_screen
from openapi_spec_validator import validate
from playwright.sync_api import expect

NAME = "<img src=x onerror=alert(1)> & </script>"
url, token = sys.argv[1:]


def api(path, **body):
    answer = context.request.post(f"{url}/api/{path}", data=body) if body else context.request.get(f"{url}/api/{path}")
    assert answer.ok, answer.text()
    return answer.json()


def run(plan, click="click"):
    count = len(api("runs"))
    getattr(page.locator("#plans .row", has_text=plan).get_by_role("button"), click)()
    expect(page.locator("#runs .row")).to_have_count(count + 1)
    expect(page.locator("#queue .row")).to_have_count(0)
    assert len(api("runs")) == count + 1
    expect(page.locator("#runs a").first).to_have_text(plan)


def signing_in_leads_on_to_the_link():
    page.goto(f"{url}/login")
    page.fill("#token", "wrong")
    page.click("button")
    expect(page.get_by_role("alert")).to_contain_text("not this bench's token")
    page.fill("#token", token)
    page.click("button")
    link = url + page.locator("#runs a").first.get_attribute("href")
    page.get_by_role("button", name="Sign out").click()
    page.goto(link)
    page.fill("#token", token)
    page.click("button")
    expect(page.locator("body")).to_contain_text(NAME)
    assert page.url == link and page.locator("img[src=x]").count() == 0
    page.goto(url)


def what_broke_comes_first():
    expect(page.locator("#tests")).to_contain_text(f"<b>1 {NAME}")
    expect(page.locator("#schedule")).to_contain_text("<i>nightly</i>")
    page.get_by_role("button", name="Run now").click()
    expect(page.locator("#trends circle")).to_have_count(2)
    expect(page.locator("#signals")).to_contain_text("Media_Volume")
    run("plans/range.toml", "dblclick")
    run("plans/twin.toml")
    plan = Path("plans/range.toml")
    plan.write_text(plan.read_text().replace("HighBeam = 'On'", "HighBeam = 'Off'"))
    run("plans/range.toml")
    first = page.locator("#tests details").first
    expect(first.locator("summary")).to_contain_text(re.compile(r"failed.*N-2.*failing since.*plans/range.toml"))
    expect(first.locator("figcaption")).to_have_text([re.compile("Last good"), re.compile("First bad")])
    expect(page.locator("#verdict")).to_have_text("3 tests: 1 failing, 2 passing")
    look_at(page, "page")
    page.fill("#test-filter", "twin n-2")
    expect(page.locator("#tests summary")).to_have_text([re.compile("passed.*N-2(?!.*flaky)")])


def offered_lines_work():
    [[x, y, _, height]] = [text["box"] for text in api("look", display="main")["value"]["elements"] if text["text"] == "412 km"]
    draw_box(page, x - 2, y - 2, x + height, y + height + 2)
    expect(page.locator("#snippets")).to_contain_text('{ expect = { text = "412 km" } },')
    page.mouse.click(*on_screen(page, 82, 515))
    expect(page.locator("#snippets")).to_contain_text(re.compile(r'tap = \{ \w+ = "Media"'))


def control_takes_pointer_wheel_and_keys():
    page.mouse.move(0, 0)
    page.get_by_role("button", name="Take control").click()
    expect(page.locator("#headline")).to_contain_text("leased by the page")
    place = on_screen(page, 82, 515)
    page.mouse.move(*place)
    assert on_screen(page, 82, 515) == place, "the picture stays where it is"
    page.mouse.click(*place)
    expect(answer).to_contain_text("passed")
    assert "Paused" in str(api("look", display="main"))
    page.keyboard.press("Escape")
    expect(answer).to_contain_text(re.compile('passed.*key = "escape"'))
    page.mouse.wheel(0, 120)
    expect(answer).to_contain_text(re.compile('passed.*scroll = "down"'))
    page.fill("#goal", "Wait 3 seconds")
    page.get_by_role("button", name="Reach").click()
    expect(answer).to_contain_text("working")
    expect(answer).not_to_contain_text("working")


def nothing_is_stale():
    context.set_offline(True)
    expect(page.locator("#devices .passed")).to_have_count(0)
    page.get_by_role("button", name="Give back").click()
    expect(page.locator("#control")).to_have_text("Giving back…")
    context.set_offline(False)
    expect(page.locator("#control")).to_have_text("Take control")
    assert api("status")["lease"] is None

    count = len(api("runs"))
    api("runs", plans=["long.toml"])
    api("runs", plans=["plans/twin.toml"])
    page.get_by_role("button", name="Take control").click()
    expect(answer).to_contain_text("busy")
    page.locator("#queue .row", has_text="twin").get_by_role("button").click()
    expect(page.locator("#runs .row")).to_have_count(count + 1)
    page.locator("#queue .row", has_text="long").get_by_role("button").click()
    expect(answer).to_be_hidden()


with chromium() as context:
    page = context.new_page()
    answer = page.locator("#answer")
    signing_in_leads_on_to_the_link()
    validate(api("openapi.json"))
    what_broke_comes_first()
    offered_lines_work()
    control_takes_pointer_wheel_and_keys()
    nothing_is_stale()
    assert page.locator("img[src=x]").count() == 0
