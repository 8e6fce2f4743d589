"""Suites in pytest and in Robot Framework, on the simulator and on Qt's gallery."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

SUITE = '''
import pytest
from benchpilot import Signal

@pytest.fixture
def back_home(bench):
    yield
    bench.act("Open Home")

@pytest.mark.requirement("HMI-1")
def test_media(bench, back_home):
    """Media can be opened."""
    bench.act("Open Media")
    bench.expect(Signal("Media_Volume"), equals=40)

def test_dead_button(bench):
    bench.act("Open Climate")

def test_unproven(bench):
    bench.act("Press the volume up key")

@pytest.mark.xfail
def test_xfail_hides_no_fault_of_the_bench(bench):
    bench.set(HVAC_Auto="On")

@pytest.mark.needs("model")
def test_needs_a_model(bench):
    raise NotImplementedError

def test_needs_no_bench():
    assert Signal("A") == Signal("A")
'''
PLAN = """
[[test]]
id = "P-1"
requirements = ["HMI-2"]
steps = [{ set = { ABS_Warning = "On" } }, { expect = { image = "../abs.png" } }]
[[test]]
id = "P-2"
steps = [{ expect = { text = "413 km" } }]
[[test]]
id = "P-3"
skip = "not yet"
steps = [{ tap = "Home" }]
"""
# Installed, the plugin comes by its entry point.
PLUGIN = [] if os.environ.get("INSTALLED") else ["-p", "benchpilot.pytest_plugin"]


def test_pytest_tells_failures_from_errors_and_collects_plans(rig, pytester):
    rig.simulate("dead_button = 'Climate'\n[timing]\ntimeout = '2s'")
    pytester.makepyfile(test_suite=SUITE)
    pytester.mkdir("plans").joinpath("test_lamps.toml").write_text(PLAN)
    result = pytester.runpytest_subprocess(*PLUGIN, "--bench", "bench.toml", "--junit-xml", "junit.xml")
    result.assert_outcomes(passed=3, failed=2, errors=2, skipped=2)
    result.stdout.fnmatch_lines(["*Picture: /*/frames/*.jpg", "benchpilot's report: /*/report.html"])
    cases = {case.get("name"): [part.tag for part in case] for case in ElementTree.parse("junit.xml").iter("testcase")}
    assert "failure" in cases["test_dead_button"] and "error" in cases["test_unproven"] and "properties" in cases["test_media"]
    assert rig.verdicts() == [
        ("P-1", "passed"),
        ("P-2", "check_failed"),
        ("P-3", "skipped"),
        ("test_suite::test_media", "passed"),
        ("test_suite::test_media (teardown)", "passed"),
        ("test_suite::test_dead_button", "check_failed"),
        ("test_suite::test_unproven", "unproven"),
        ("test_suite::test_xfail_hides_no_fault_of_the_bench", "refused"),
    ]
    assert [test["requirements"] for test in rig.last_run()["tests"] if test["requirements"]] == [["HMI-2"], ["HMI-1"]]
    pytester.runpytest_subprocess(*PLUGIN, "-k", "media or no_bench").assert_outcomes(passed=1, errors=1)


FIXTURES = """
import pytest

@pytest.fixture
def no_fault(bench):
    with bench.never("Sensor fault"):
        yield

def test_good(bench, no_fault):
    bench.expect("Home", timeout="2s")

def test_unproven_on_the_session(bench_session):
    bench_session.act("Press the volume up key")

def test_failing_tool(bench):
    def relay():
        pytest.fail("it is stuck")
    bench.call(relay)

def test_fault(bench, no_fault):
    bench.set(SensorFault="On")

@pytest.mark.xfail
def test_expected_to_fail(bench):
    assert False
"""


def test_fixtures_tools_and_xfail_lose_no_verdict(rig, pytester):
    pytester.makepyfile(FIXTURES)
    pytester.runpytest_subprocess(*PLUGIN, "--bench", "bench.toml").assert_outcomes(passed=1, errors=1, failed=2, xfailed=1)
    pytester.runpytest_subprocess(*PLUGIN, "--bench", "missing.toml", "-k", "expected").assert_outcomes(errors=1)


ON_GALLERY = """
import os, signal
from benchpilot import Checkbox, Icon, Text

def test_tick(bench):
    bench.expect(Text("Gallery"), timeout="60s")
    bench.tap(Icon("menu"))
    bench.act("Open CheckBox")
    bench.adjust(Checkbox("Second"), to="on")
    bench.expect(Checkbox("Second"), state="on")

def test_lost_display(bench):
    os.kill(SERVER, signal.SIGKILL)
    bench.expect("Sensor fault", absent=True)
"""


def test_a_lost_display_is_a_pytest_error(rig, pytester):
    pytester.makepyfile(ON_GALLERY.replace("SERVER", str(rig.show_gallery().pid)))
    pytester.runpytest_subprocess(*PLUGIN, "--bench", "bench.toml").assert_outcomes(passed=1, errors=1)


def robot(tests, settings=""):
    Path("suite.robot").write_text(f"*** Settings ***\nLibrary  BenchpilotLibrary  bench.toml\n{settings}\n*** Test Cases ***\n{tests}")
    subprocess.run([sys.executable, "-m", "robot", "suite.robot"], check=False)
    statuses = [test.find("status") for test in ElementTree.parse("output.xml").iter("test")]
    return [f"{status.get('status')} {status.text or ''}".strip() for status in statuses]


def test_robot_on_the_simulator(rig):
    rig.simulate("dead_button = 'Media'\n[timing]\ntimeout = '2s'")
    good, dead, unproven, flash, compared = robot("""
Climate
    [Tags]  req:HMI-142
    Reach Goal  Open Climate  until=Fan speed
    Set Signals  HVAC_TargetTemp=21.5
    Screen Should Show  21.5 °C  region=climate control  within=3s
    Begin Never  Sensor fault
    Tap  Auto  below=Fan speed
    End Never
    Signal Should Be  HVAC_Auto  On
    Get Signal  Media_Volume  >=  40
    ${shown} =  Is Shown  Paused
    Should Not Be True  ${shown}
Dead button
    Reach Goal  Open Media
Unproven
    Reach Goal  Press the volume up key
Flash
    Begin Never  Sensor fault
    Set Signals  SensorFault=On
Compared
    Get Signal  Media_Volume  <  9
""")
    assert good == "PASS" and dead.startswith("FAIL") and "NO VERDICT" not in dead and "never" in flash
    assert unproven.startswith("FAIL NO VERDICT") and "should be < 9" in compared
    assert "data:image/jpeg" in Path("output.xml").read_text() and "no-verdict" in Path("output.xml").read_text()
    assert [code for _, code in rig.verdicts()] == ["passed", "check_failed", "unproven", "check_failed", "check_failed"]
    assert rig.last_run()["tests"][0]["requirements"] == ["HMI-142"]
    subprocess.run([sys.executable, "-m", "robot.libdoc", "BenchpilotLibrary", "keywords.html"], check=True)
    assert "Screen Should Show" in Path("keywords.html").read_text()


def test_robot_passes_nothing_that_it_has_not_checked(rig):
    rig.simulate("[timing]\ntimeout = '1s'")
    caught, went_on, sentence, as_text = robot("""
Caught
    Run Keyword And Ignore Error  Screen Should Show  Nonsense
    Screen Should Show  Home
Went on
    Run Keyword And Ignore Error  Screen Should Show  Nonsense
    Reach Goal  Press the volume up key
Sentence
    Screen Should Not Show  The screen shows "Home"
As text
    Text Should Be  412.0  regex=([0-9]{3}) km$
""")
    assert caught == "PASS" and "unproven" in went_on and "looks like a sentence" in sentence and "is 412," in as_text
    robot("Plain\n    No Operation", "Suite Teardown  Reach Goal  Press the volume up key")
    assert subprocess.run([sys.executable, "-m", "robot.rebot", "output.xml"], check=False).returncode == 1


def test_robot_on_the_gallery(rig):
    rig.show_gallery()
    assert robot("""
Switches
    Screen Should Show  Gallery  timeout=60s
    Tap  icon=menu
    Reach Goal  Open Switch
    Set Widget  on  switch=First
    Expect  switch=First  state=on
""") == ["PASS"]
