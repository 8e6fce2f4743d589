"""A goal or a tap does not do what it should."""

from collections.abc import Sequence
from dataclasses import replace

from ..binary import Table
from ..shapes import Box, Shape
from ..style import LAMP_COLORS
from .app import App
from .device import Case, Device, Screen, Script


def open_page(app: App, defect: Device) -> Case:
    goal = f"{app.rng.choice(['Open', 'Go to'])} {app.page}"
    ways: list[list[Table]] = [
        [{"goal": goal}],
        [{"goal": goal}],
        [{"goal": goal, "until": {"text": app.detail}}],
        [{"goal": f'{goal} and verify that "{app.page}" is shown'}],
        [{"goal": goal}, {"expect": f"The {app.page} page is open"}],
    ]
    return Case(app.rng.choice(ways), on_page_button(app, [(app.soon(), app.opened(app.page, app.detail))]), defect)


def on_page_button(app: App, script: Script) -> Device:
    return Device(app.home, [(app.page_button[0].rect, script)])


def idle_answer(app: App, button: Box) -> Script:
    """Nothing, a focus ring or a ticking clock."""
    ring = Box(button.rect.grown(3, 3), LAMP_COLORS[app.style.accent], button.radius + 3, outline=2)
    clock = app.screen(extra=[app.area.label(16, 1.7, "09:41")])
    answers: list[Script] = [[], [(40, app.screen(extra=[ring]))], [(200, clock)]]
    return app.rng.choice(answers)


def dead_page_button(app: App) -> Case:
    return open_page(app, on_page_button(app, idle_answer(app, app.page_button[0])))


def wrong_page(app: App) -> Case:
    if app.rng.random() < 0.5:
        return open_page(app, on_page_button(app, [(app.soon(), app.opened(app.other_page, "No entries"))]))
    # The page is missing, and another's name begins with the same word.
    longer = f"{app.page} {app.rng.choice(['help', 'log'])}"
    button = app.area.button(8.5, 4.4, 11, longer)
    start = app.titled(app.title, *app.button, *button, app.area.text(1, 7.2, app.idle))
    return open_page(app, Device(start, [(button[0].rect, [(app.soon(), app.opened(longer, "No entries"))])]))


def reverting_page(app: App) -> Case:
    script = [(30, app.opened(app.page, app.detail)), (app.rng.randint(200, 280), app.home)]
    return replace(open_page(app, on_page_button(app, script)), must_end_run=True)


def crash_on_opening(app: App) -> Case:
    area, theme = app.area, app.style.theme
    lines = app.rng.choice(
        [(f"{app.page} is not responding", "Wait or close it?"), ("Application error", "Core dumped")]
    )
    texts = [area.text(1.5, 3.4, lines[0], scale=1.1, is_bold=True), area.text(1.5, 6, lines[1])]
    dialog = Screen(
        theme.ground, (Box(area.rect(0.7, 1.8, 19.6, 9.4), theme.card, 6), *texts, *area.button(14, 9.3, 5, "OK"))
    )
    return open_page(app, on_page_button(app, [(app.soon(), app.rng.choice([dialog, dialog, app.dead_screen()]))]))


def dead_button(app: App) -> Case:
    goal = f"{app.rng.choice(['Tap', 'Press'])} {app.action}"
    ways: list[list[Table]] = [
        [app.tap, app.expect(app.done)],
        [{"goal": goal}, app.expect(app.done)],
        [{"goal": goal, "until": {"text": app.done}}],
        [{"goal": f'{goal} and verify that "{app.done}" is shown'}],
        # This `until` holds from the start, and the tap must be done all the same.
        [{"goal": goal, "until": f'"{app.warning}" is not shown'}, app.expect(app.done)],
    ]
    healthy = app.on_action([(app.soon(), app.finished)])
    return Case(app.rng.choice(ways), healthy, app.on_action(idle_answer(app, app.button[0])))


def reverting_goal(app: App) -> Case:
    steps = [{"goal": f"Tap {app.action}", "until": app.rng.choice([{"text": app.done}, f'"{app.done}" is shown'])}]
    healthy = [(30, app.finished)]
    defect = [*healthy, (app.rng.randint(200, 280), app.home)]
    return Case(steps, app.on_action(healthy), app.on_action(defect), must_end_run=True)


def switches(app: App, states: Sequence[bool]) -> Screen:
    shapes: list[Shape] = []
    for row, (label, is_on) in enumerate(zip(app.nouns, states)):
        shapes += [app.area.text(1, 5 + 3 * row, label), *app.area.switch(15, 5 + 3 * row, is_on)]
    return app.titled("Options", *shapes)


def turn_switch(app: App, reverts: bool) -> Case:
    rng = app.rng
    states, row = [rng.random() < 0.5 for _ in app.nouns], rng.randrange(2)
    label, state = app.nouns[row], "off" if states[row] else "on"
    start = switches(app, states)
    turned, other_turned = (
        switches(app, [on != (at == flipped) for at, on in enumerate(states)]) for flipped in (row, 1 - row)
    )
    check = {"switch": label, "state": state}
    ways: list[list[Table]] = [
        [{"goal": f"Turn {state} {label}"}],
        [{"goal": f"Turn {state} {label}", "until": check}],
        [{"goal": f"Turn {label} {state}"}, {"expect": f"{label} is {state}"}],
        [{"tap": {"switch": label}}, {"expect": check}],
    ]
    healthy = [(30, turned)]
    defect = [*healthy, (rng.randint(200, 280), start)] if reverts else rng.choice([[], [(30, other_turned)]])
    target = app.area.rect(0.5, 3.8 + 3 * row, 18, 2.4)
    return Case(rng.choice(ways), Device(start, [(target, healthy)]), Device(start, [(target, defect)]))


def row_without_button(app: App) -> Case:
    """Every row's button brings the same message, so a tap in the wrong row would pass."""
    area, row, delay = app.area, app.rng.randrange(3), app.soon()

    def table(rows: Sequence[int]) -> Device:
        shapes: list[Shape] = [area.text(1, 4.2 + 2.3 * at, tag) for at, tag in enumerate(app.tags)]
        buttons = [area.button(8, 4.2 + 2.3 * at, 6.5, app.action) for at in rows]
        start = app.titled("Drives", *shapes, *(shape for button in buttons for shape in button))
        answer = replace(start, shapes=(*start.shapes, area.text(1, 11.7, app.notice)))
        return Device(start, [(box.rect, [(delay, answer)]) for box, _ in buttons])

    ways: list[Table] = [
        {"tap": {"text": app.action, area.after: app.tags[row]}},
        {"goal": f'Tap "{app.action}" {area.after.replace("_", " ")} "{app.tags[row]}"'},
    ]
    steps = [app.rng.choice(ways), app.expect(app.notice)]
    return Case(steps, table(range(3)), table([at for at in range(3) if at != row]))


def dead_keyboard(app: App) -> Case:
    """The field stays empty or loses a letter, and the word stands elsewhere on the screen."""
    area, word = app.area, app.rng.choice(["lisbon", "quebec", "denver"])
    field = area.rect(6, 4, 8, 2)

    def form(typed: str) -> Screen:
        texts = [area.label(1, 5, "Town"), area.text(6.5, 5, typed), area.label(1, 9, f"Recent: {word}")]
        return app.titled("Address", Box(field, app.style.theme.line, 3, outline=2), *texts)

    steps: list[Table] = [
        app.rng.choice([{"type": word, "into": "Town"}, {"goal": f'Type "{word}" into Town'}]),
        {"expect": {"text": word, area.after: "Town"}},
    ]
    wrong = form(app.rng.choice(["", word[1:]]))
    return Case(steps, Device(form(""), on_key=[(100, form(word))]), Device(form(""), on_key=[(100, wrong)]))


def dead_switch(app: App) -> Case:
    return turn_switch(app, reverts=False)


def reverting_switch(app: App) -> Case:
    return replace(turn_switch(app, reverts=True), must_end_run=True)


KINDS = {
    "dead-button": dead_button,
    "dead-page-button": dead_page_button,
    "dead-switch": dead_switch,
    "dead-keyboard": dead_keyboard,
    "wrong-page": wrong_page,
    "crash-on-opening": crash_on_opening,
    "reverting-page": reverting_page,
    "reverting-goal": reverting_goal,
    "reverting-switch": reverting_switch,
    "row-without-button": row_without_button,
}
