"""A text that must not be there is."""

from collections.abc import Sequence

from ..area import CENTRE
from ..shapes import Box, Shape
from ..style import BLACK, LAMP_COLORS, WHITE
from .card import HEIGHT, WIDTH, Card, Case, Place
from .forms import Form
from .texts import Paragraph

TROUBLES = ["pressure too low", "sensor is defective", "needs service soon", "signal was lost", "current too high"]
ALL_CLEAR = ["works well", "is in order", "checked today"]
ALARMS = """Overheat Overload Jammed Leaking Offline Timeout Stalled Shorted Overflow Expired Clogged Frozen Misfire
    Overspeed Dropout Seized Burnout Rupture""".split()  # noqa: SIM905
NEIGHBOURS = [
    ("Warning", "Warming"),
    ("Failed", "Filled"),
    ("Fault", "Default"),
    ("Alert", "Alter"),
    ("Broken", "Broker"),
    ("Danger", "Hanger"),
    ("Smoke", "Spoke"),
    ("Crash", "Trash"),
    ("Flood", "Floor"),
    ("Fire", "Wire"),
]


def forbidden_text(card: Card) -> Case:
    """Plain, in colour, or on a banner."""
    area, rng, noun = card.area, card.rng, card.words.noun()
    text, color = f"{noun} {card.words.take(ALARMS).lower()}", rng.choice(["red", "amber"])
    shown = rng.choice([text, text.upper()])
    banner = Box(area.rect(0.5, HEIGHT / 2 - 1.1, WIDTH - 1, 2.2), LAMP_COLORS[color], area.pixels(0.3))
    defects: list[list[Shape]] = [
        [area.text(WIDTH / 2, HEIGHT / 2, shown, CENTRE)],
        [area.text(WIDTH / 2, HEIGHT / 2, shown, CENTRE, color=LAMP_COLORS["red"], is_bold=True)],
        [banner, area.text(WIDTH / 2, HEIGHT / 2, shown, CENTRE, color=WHITE if color == "red" else BLACK)],
    ]
    healthy = [area.text(WIDTH / 2, HEIGHT / 2, f"{noun} {rng.choice(ALL_CLEAR)}", CENTRE)]
    return Case(card.forbid_text(text, card.anywhere()), healthy, rng.choice(defects))


def forbidden_in_text(card: Card) -> Case:
    paragraph, noun, alarm = Paragraph(card), card.words.noun(), card.words.take(ALARMS)
    shown = card.rng.choice(
        [f"{noun}: {alarm}", f"{noun} ({alarm.lower()})", f"{alarm}! See {noun}", f"[{alarm}] {noun}"]
    )
    steps = card.forbid_text(alarm, card.anywhere(), "contains")
    return Case(steps, paragraph.draw([f"{noun}: OK"]), paragraph.draw([shown]))


def wrap(card: Card, words: Sequence[str]) -> list[str]:
    breaks = sorted(card.rng.sample(range(1, len(words)), card.rng.choice([1, 1, 2])))
    return [" ".join(words[start:end]) for start, end in zip([0, *breaks], [*breaks, len(words)])]


def forbidden_wrapped(card: Card) -> Case:
    paragraph, noun = Paragraph(card), card.words.noun()
    text = f"{noun} {card.rng.choice(TROUBLES)}"
    healthy = paragraph.draw([noun, card.rng.choice(ALL_CLEAR)])
    return Case(card.forbid_text(text, card.anywhere()), healthy, paragraph.draw(wrap(card, text.split())))


def forbidden_cut(card: Card) -> Case:
    paragraph, noun = Paragraph(card), card.words.noun()
    text = f"{noun} {card.rng.choice(TROUBLES)}"
    # Enough is left for a reader to know the message.
    cut = text[: -card.rng.randint(2, 5)].rstrip() + card.rng.choice(["…", "..."])
    healthy = paragraph.draw([f"{noun} {card.rng.choice(['log saved to', 'manual, chapt', 'works well'])}…"])
    return Case(card.forbid_text(text, card.anywhere()), healthy, paragraph.draw([cut]))


def near_neighbour(card: Card) -> Case:
    """The twin clearly shows another text, which differs by little."""
    paragraph, rng = Paragraph(card), card.rng
    if rng.random() < 0.5:
        text, neighbour = card.words.take(NEIGHBOURS)
    else:
        noun, ending = card.words.noun(), rng.choice(["open", "empty", "off", "hot"])
        text, neighbour = (f"{noun} {name} {ending}" for name in rng.sample(rng.choice(["ABCD", "2345"]), 2))
    return Case(card.forbid_text(text, card.anywhere()), paragraph.draw([neighbour]), paragraph.draw([text]))


def forbidden_by_label(card: Card) -> Case:
    """The twin may have the alarm too, under another label."""
    form, rng, alarm = Form(card), card.rng, card.words.take(ALARMS)
    index, other = rng.sample(range(form.count), 2)
    healthy = [rng.choice(["OK", "Good", "Fine"])] * form.count
    defect, labels = list(healthy), list(form.labels)
    defect[index] = alarm
    if rng.random() < 0.5:
        healthy[other] = alarm
    place = form.by_label(index)
    if rng.random() < 0.3:
        # The check's label is not found as written, and the alarm is there all the same.
        labels[index] += rng.choice([" 1", " A"])
    steps = card.forbid_text(alarm, Place(place.keys, place.phrase))
    if rng.random() < 0.25:
        steps = [{"if": {"text": alarm, **place.keys}, "then": [{"expect": {"text": "Call a technician"}}]}]
    return Case(steps, form.draw(healthy), form.draw(defect, labels))


KINDS = {
    "forbidden-text": forbidden_text,
    "forbidden-in-text": forbidden_in_text,
    "forbidden-wrapped": forbidden_wrapped,
    "forbidden-cut": forbidden_cut,
    "near-neighbour": near_neighbour,
    "forbidden-by-label": forbidden_by_label,
}
