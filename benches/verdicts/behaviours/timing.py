"""The right thing is shown too late, too briefly or not steadily; a wrong thing is shown for a moment."""

from dataclasses import replace

from ..binary import Table
from ..shapes import Box
from .app import App
from .device import Case, Screen, Script

# For scripts whose truth rests on a tenth of a second.
MAX_TIGHT_LAG_MS = 50


def late(app: App) -> Case:
    limit = app.rng.choice([600, 700, 800])
    steps = [app.expect(app.done, f"within {limit} ms", within=f"{limit}ms")]
    return app.after_tap(steps, [(app.soon(), app.finished)], [(limit + app.rng.randint(300, 600), app.finished)])


def past_timeout(app: App) -> Case:
    steps = [{"expect": {"text": app.done, "timeout": "1s"}}]
    healthy, defect = app.rng.randint(100, 550), app.rng.randint(1600, 1900)
    return app.after_tap(steps, [(healthy, app.finished)], [(defect, app.finished)])


def passing_value(app: App) -> Case:
    """The defect passes through the right value for far less than `rest`, and the twin through a wrong one."""
    before, right, wrong = (app.screen(value) for value in app.values)
    at = app.soon()
    healthy, defect = [(at, wrong), (at + 30, right)], [(at, right), (at + 30, wrong)]
    case = app.after_tap([app.expect(app.values[1])], healthy, defect, before)
    return replace(case, max_lag_ms=MAX_TIGHT_LAG_MS)


def old_state(app: App) -> Case:
    """The expected text was there before the tap, and does not outlast `reaction`."""
    healthy, defect = (
        [(app.soon(), app.screen(message=app.notice))],
        [(app.rng.randint(60, 220), app.screen(app.other))],
    )
    return app.after_tap([app.expect(app.idle)], healthy, defect)


def dropout(app: App) -> Case:
    rng, gap = app.rng, app.screen(app.rng.choice(["", app.other]))
    if rng.random() < 0.3:
        at = rng.randint(50, 200)
        steps = [app.expect(app.idle, "for 1500 ms", **{"for": "1500ms"})]
        return app.after_tap(steps, [(at, app.screen(message=app.notice))], [(at, gap), (at + 300, app.home)])
    healthy, at = [(app.soon(), app.finished)], rng.randint(600, 1000)
    steps = [app.expect(app.done, "for 1500 ms", **{"for": "1500ms"})]
    return app.after_tap(steps, healthy, [*healthy, (at, gap), (at + rng.randint(280, 400), app.finished)])


def message(app: App, text: str, at: int, lasting: int) -> Script:
    return [(30, app.finished), (at, app.screen(app.done, text)), (at + lasting, app.finished)]


def brief_warning(app: App) -> Case:
    at, lasting = app.rng.randint(60, 600), app.rng.randint(280, 600)
    healthy, defect = (message(app, text, at, lasting) for text in (app.notice, app.warning))
    return app.after_tap([app.expect_no_warning()], healthy, defect)


def warning_during(app: App) -> Case:
    at, lasting = app.rng.randint(60, 800), app.rng.randint(280, 400)
    steps = [{"never": {"text": app.warning}, "during": [app.tap, {"wait": "1200ms"}]}]
    healthy, defect = (app.on_action(message(app, text, at, lasting)) for text in (app.notice, app.warning))
    return Case(steps, healthy, defect)


def after_a_long_check(app: App) -> Case:
    """Each check must look at the time after the one before it."""
    rng, healthy = app.rng, [(app.soon(), app.finished)]
    if rng.random() < 0.5:
        steps: list[Table] = [{"expect": {"text": app.warning, "absent": True, "for": "1500ms"}}, app.expect(app.done)]
        return app.after_tap(steps, healthy, [*healthy, (rng.randint(750, 1100), app.screen(app.other))])
    steps = [{"repeat": 3, "steps": [{"expect": {"text": app.warning, "absent": True, "for": "600ms"}}]}]
    return app.after_tap(steps, healthy, [*healthy, (rng.randint(1150, 1450), app.screen(app.done, app.warning))])


def once(app: App) -> Case:
    at, lasting = app.rng.randint(60, 300), app.rng.randint(280, 400)
    steps = [{"wait": "800ms"}] * app.rng.randrange(2) + [app.expect(app.notice, "at least once", once=True)]
    defects = [
        app.on_action([(30, app.finished)]),
        app.on_action(message(app, app.warning, at, lasting)),
        # It is left over from before, and never comes anew.
        app.on_action([(30, app.screen(app.done, app.notice))], app.screen(message=app.notice)),
    ]
    return Case([app.tap, *steps], app.on_action(message(app, app.notice, at, lasting)), app.rng.choice(defects))


def disappears(app: App) -> Case:
    shown, gone = app.screen(app.done, app.notice), app.rng.randint(600, 800)
    defects: list[Script] = [
        [(30, shown)],
        [(30, app.finished)],
        [(30, shown), (gone, app.finished), (gone + 400, shown)],
        [(30, shown), (gone, app.dead_screen())],
    ]
    check = app.rng.choice([{"text": app.notice, "disappears": True}, f'"{app.notice}" disappears'])
    return app.after_tap([{"expect": check}], [(30, shown), (gone, app.finished)], app.rng.choice(defects))


def alternate(one: Screen, other: Screen, hz: float) -> Script:
    return [(50 + round(500 * phase / hz), other if phase % 2 else one) for phase in range(round(16 * hz))]


def blinks(app: App) -> Case:
    rng = app.rng
    hz, (color, other) = rng.choice([1.25, 1.5]), rng.sample(["green", "amber", "red"], 2)
    lit, unlit = app.with_lamp(color), app.with_lamp(None)
    defects = [
        [(50, lit)],
        alternate(lit, unlit, hz * rng.choice([0.6, 1.6])),
        alternate(app.with_lamp(other), unlit, hz),
        alternate(lit, app.with_lamp(other), hz),
        alternate(lit, app.black, hz),
    ]
    check = rng.choice([{"color": color, "region": "lamp", "blinks": hz}, f"lamp blinks {color} at {hz} Hz"])
    case = app.after_tap([{"expect": check}], alternate(lit, unlit, hz), rng.choice(defects), unlit)
    return replace(case, max_lag_ms=MAX_TIGHT_LAG_MS)


def progress(app: App) -> list[tuple[int, Screen]]:
    """A bar that grows for four seconds."""
    bars = (Box(app.area.rect(1, 10.2, 0.5 * (step + 1), 0.6), app.style.theme.text) for step in range(32))
    return [(30 + 125 * step, app.screen(extra=[bar])) for step, bar in enumerate(bars)]


def freeze(app: App) -> Case:
    healthy, at = progress(app), app.rng.randint(200, 450)
    steps = [{"expect": {"no_freeze": "1800ms", "longest": "550ms"}}]
    return app.after_tap(steps, healthy, [cue for cue in healthy if not at < cue[0] < at + 950])


def flicker(app: App) -> Case:
    healthy, flash = progress(app), app.rng.choice([app.black, app.white])
    if flash.ground == app.style.theme.ground:
        flash = app.white
    at = app.rng.randint(3, 7)
    defect = [*healthy, *((healthy[step][0] - 50, flash) for step in (at, at + 2))]
    case = app.after_tap([{"expect": {"no_flicker": "1600ms"}}], healthy, defect)
    return replace(case, max_lag_ms=MAX_TIGHT_LAG_MS)


def with_popup(app: App, script: Script) -> Script:
    return [*script, (app.rng.randint(250, 900), app.popup(11))]


def popup_and_dropout(app: App) -> Case:
    healthy, at = with_popup(app, [(30, app.finished)]), app.rng.randint(500, 900)
    defect = [*healthy, (at, app.screen(app.other)), (at + 300, app.finished)]
    return app.after_tap([{"expect": {"text": app.done, "for": "1500ms"}}], healthy, defect)


def popup_and_warning(app: App) -> Case:
    """The warning comes and goes beside the pop-up, or waits beneath it."""
    steps = [{"expect": {"text": app.warning, "absent": True, "for": "1500ms"}}]
    if app.rng.random() < 0.35:
        covered: Script = [(30, app.finished), (200, app.popup(0.5))]
        return app.after_tap(steps, covered, [*covered, (200, app.screen(app.done, app.warning))])
    healthy, at = with_popup(app, [(30, app.finished)]), app.rng.randint(150, 700)
    return app.after_tap(steps, healthy, [*healthy, (at, app.screen(app.done, app.warning)), (at + 300, app.finished)])


KINDS = {
    "late": late,
    "past-timeout": past_timeout,
    "passing-value": passing_value,
    "old-state": old_state,
    "dropout": dropout,
    "brief-warning": brief_warning,
    "warning-during": warning_during,
    "after-a-long-check": after_a_long_check,
    "once": once,
    "disappears": disappears,
    "blinks": blinks,
    "freeze": freeze,
    "flicker": flicker,
    "popup-and-dropout": popup_and_dropout,
    "popup-and-warning": popup_and_warning,
}
