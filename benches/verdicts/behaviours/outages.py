"""Crashes, reboots, and what the console says."""

from dataclasses import replace

from ..binary import Table
from .app import App
from .device import Case, Device, Screen, Script

BOOT_MS = 2500
PANIC = "Kernel panic"


def crash(app: App) -> Case:
    """The forbidden text is not shown, but neither is anything else."""
    healthy = [(30, app.finished)]
    defect = [*healthy[: app.rng.randrange(2)], (app.rng.randint(60, 500), app.dead_screen())]
    if app.rng.random() < 0.3:
        steps = [{"never": {"text": app.warning}, "during": [app.tap, {"wait": "1s"}]}]
        return Case(steps, app.on_action(healthy), app.on_action(defect))
    return app.after_tap([app.expect_no_warning()], healthy, defect)


def display_not_off(app: App) -> Case:
    steps = [{"expect": app.rng.choice([{"picture": "off"}, "The display is off"])}]
    wrong = app.rng.choice([app.white, app.white, app.logo(), app.finished])
    return app.after_tap(steps, [(app.soon(), app.black)], [(app.soon(), wrong)])


def booting(app: App, last: Screen, at: int) -> Device:
    return Device(app.home, on_power={"off": [(0, app.black)], "on": [(100, app.logo()), (at, last)]})


def restart(app: App) -> list[Table]:
    ways: list[list[Table]] = [
        [{"power": "cycle"}],
        [{"power": "off"}, {"expect": {"picture": "off"}}, {"power": "on"}],
    ]
    return app.rng.choice(ways)


def fault_after_boot(app: App) -> Case:
    """The logo stays for longer than an absence lasts."""
    at = app.rng.randint(1400, BOOT_MS - 700)
    ways: list[list[Table]] = [
        [*restart(app), app.expect_no_warning()],
        [*restart(app), app.expect_no_warning()],
        [*restart(app), app.expect(app.title), app.expect_no_warning()],
    ]
    return Case(app.rng.choice(ways), booting(app, app.home, at), booting(app, app.screen(message=app.warning), at))


def boot_hangs(app: App) -> Case:
    at = app.rng.randint(500, 1000)
    if app.rng.random() < 0.5:
        steps, last = [*restart(app), app.expect(app.title)], app.logo()
    else:
        steps, last = [*restart(app), app.expect_no_warning()], app.dead_screen()
    return Case(steps, booting(app, app.home, at), booting(app, last, at))


def stuck_relay(app: App) -> Case:
    cycle: Table = app.rng.choice([{"power": "cycle"}, {"goal": "Power-cycle the device"}])
    return Case([cycle, app.expect(app.title)], booting(app, app.home, app.rng.randint(500, 1000)), Device(app.home))


def console_answer(app: App) -> Case:
    """The console echoes the command, which may hold the expected word."""
    command, word, right, wrong = app.rng.choice(
        [
            ("test -e /dev/mmcblk0 && echo FOUND", "FOUND", "FOUND\r\n", ""),
            ("dmesg | grep mounted", "mounted", "data: mounted\r\n", ""),
            ("gnss state", "locked", "locked\r\n", "not locked\r\n"),
            ("cat /run/cell_mv", "3712", "3712\r\n", "-3712\r\n"),
        ]
    )
    steps: list[Table] = [{"send_line": command}, {"expect": f'The console prints "{word}"'}]
    at = app.soon()
    echo = (0, f"{command}\r\n")
    healthy, defect = (Device(app.home, on_line=[echo, (at, f"{text}# ")]) for text in (right, wrong))
    return Case(steps, healthy, defect)


def late_panic(app: App) -> Case:
    """The line comes after the last check has held, and inside `reaction`."""
    at = app.rng.randint(150, 260)

    def printing(line: str) -> Script:
        return [(10, app.finished), (at, f"[  812.40] {line}\r\n")]

    case = app.after_tap([app.expect(app.done)], printing("job started"), printing(f"{PANIC} - not syncing"))
    return replace(case, max_lag_ms=80, must_end_run=True)


KINDS = {
    "crash": crash,
    "display-not-off": display_not_off,
    "fault-after-boot": fault_after_boot,
    "boot-hangs": boot_hangs,
    "stuck-relay": stuck_relay,
    "console-answer": console_answer,
    "late-panic": late_panic,
}
