"""Tests that are recorded in a real browser."""

import os
import re
import subprocess
from pathlib import Path

from browser import chromium, look_at, on_screen, sign_in
from conftest import TOKEN, wait_for
from playwright.sync_api import expect
from test_frameworks import PLUGIN

BINARY = os.environ["BENCHPILOT"]


def run(plan):
    return subprocess.run([BINARY, "run", plan, "--bench", "bench.toml", "--cache", "off"], check=False).returncode


class Person:
    def __init__(self, page):
        self.page, self.steps = page, page.locator("#recorded .row:not(.proposal)")
        page.get_by_role("button", name="Record").click()
        expect(page.locator("#recorder")).to_be_visible()

    def find(self, text):
        def look():
            seen = self.page.request.post(self.page.url + "api/look", data={}).json()["value"]
            return [element["box"] for element in seen["elements"] if element["text"].lower() == text.lower()]

        x, y, width, height = wait_for(look)[-1]
        return x + width // 2, y + height // 2

    def tap(self, place):
        count = self.steps.count()
        self.page.mouse.click(*on_screen(self.page, *place))
        expect(self.steps).to_have_count(count + 1)

    def check(self, place, kind):
        self.page.keyboard.down("Shift")
        self.page.mouse.click(*on_screen(self.page, *place))
        self.page.keyboard.up("Shift")
        self.page.locator("#snippets .row", has_text=kind).get_by_role("button").click()


def test_a_recording_of_the_gallery_passes_at_another_size_and_fails_on_a_wrong_application(rig):
    def restart(size):
        for process in rig.processes:
            process.terminate()
            process.wait()
        rig.show_gallery(size)

    restart("480x560")
    command = [BINARY, "record", "--bench", "bench.toml", "--out", "plan.toml"]
    recorder = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        link = next(line for line in recorder.stdout if "http" in line).strip()
        with chromium() as context:
            page = context.new_page()
            page.goto(link)
            person = Person(page)
            person.find("Gallery")
            person.tap((24, 24))
            person.tap(person.find("CheckBox"))
            x, y = person.find("Second")
            person.tap((x, y))
            page.locator("#save").click()
            expect(page.locator("#answer")).to_contain_text("nothing is checked")
            person.check((x - 42, y), "checkbox")
            look_at(page, "recorder")
            page.locator("#save").click()
            expect(page.locator("#answer")).to_contain_text("Saved as plan.toml")
        assert recorder.wait(60) == 0
    finally:
        recorder.kill()
        recorder.communicate()
    plan = Path("plan.toml").read_text()
    assert 'icon = "menu"' in plan and 'state = "on"' in plan and not re.search(r"\[\d", plan), plan
    Path("plan.toml").write_text("setup = [{ expect = { text = 'Gallery', timeout = '60s' } }]\n" + plan)
    restart("700x640")
    assert run("plan.toml") == 0
    # Here the box is ticked from the start, so the same tap leaves it empty.
    Path("plan.toml").write_text("setup = [{ expect = { icon = 'back' } }]\n" + re.sub(r'(?i).*("menu"|"CheckBox").*\n', "", plan))
    assert run("plan.toml") == 1


def test_a_signal_becomes_a_check_only_when_it_is_confirmed_and_each_format_runs(rig, pytester):
    url = rig.serve()
    with chromium() as context:
        page = sign_in(context, url, TOKEN)
        person = Person(page)
        person.tap(person.find("Climate"))
        person.tap(person.find("Cooling"))
        person.tap(person.find("Auto"))
        proposals = page.locator("#recorded .proposal")
        expect(proposals).to_contain_text(["HVAC_AC", "Seat_Auto"])
        proposals.last.get_by_role("button", name="Check it").click()
        person.check(person.find("Fan speed"), "text")
        page.fill("#test-name", 'Seat "heating", on')
        for kind in ["toml", "csv", "pytest"]:
            page.select_option("#format", kind)
            with page.expect_download() as download:
                page.locator("#save").click()
            download.value.save_as(download.value.suggested_filename)
            text = Path(download.value.suggested_filename).read_text()
            assert "Seat_Auto" in text and "HVAC_AC" not in text and "Seat heating" in text, text
        page.get_by_role("button", name="Give back").click()
        expect(page.locator("#control")).to_have_text("Take control")
    rig.processes[0].terminate()
    rig.processes[0].wait()
    assert run("TC-001.toml") == run("TC-001.csv") == 0
    pytester.runpytest_subprocess(*PLUGIN, "--bench", "bench.toml", "test_tc_001.py").assert_outcomes(passed=1)
    rig.simulate("dead_button = 'Auto'\n[timing]\ntimeout = '1s'")
    assert run("TC-001.csv") == 1
