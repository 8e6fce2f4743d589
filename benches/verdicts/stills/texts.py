"""A status text says something else, or cannot be read."""

from collections.abc import Sequence
from dataclasses import replace

from ..area import CENTRE, LEFT, RIGHT
from ..shapes import Box, Shape
from ..style import mix
from .card import HEIGHT, WIDTH, Card, Case
from .values import in_form

OPPOSITES = [
    ("Locked", "Unlocked"),
    ("Armed", "Disarmed"),
    ("Valid", "Invalid"),
    ("Active", "Inactive"),
    ("Engaged", "Disengaged"),
    ("Charging", "Discharging"),
    ("Stable", "Unstable"),
    ("Normal", "Abnormal"),
    ("Latched", "Unlatched"),
    ("Mounted", "Unmounted"),
    ("Secure", "Insecure"),
    ("Balanced", "Unbalanced"),
]
OUTCOMES = """connected calibrated synchronised ready verified approved available detected licensed registered sealed
    aligned enrolled certified inserted configured initialised reachable tested signed""".split()  # noqa: SIM905
NEGATIONS = ["Not", "Not yet", "No longer", "Could not be", "Never"]
RESERVATIONS = ["with warnings", "only in part", "but not saved", "except zone B", "until restart"]


class Paragraph:
    """Wrapped lines, alone on their card."""

    def __init__(self, card: Card) -> None:
        self.area = card.area
        self.x, self.align = card.rng.choice([(1.0, LEFT), (WIDTH / 2, CENTRE), (WIDTH - 1, RIGHT)])
        self.pitch, self.scale = card.rng.uniform(1.15, 1.55), card.rng.choice([1, 1, 1.2])
        self.is_bold = card.rng.random() < 0.25

    def draw(self, lines: Sequence[str]) -> list[Shape]:
        ys = [HEIGHT / 2 + (index - (len(lines) - 1) / 2) * self.pitch * self.scale for index in range(len(lines))]
        return [
            self.area.text(self.x, y, line, self.align, self.scale, None, self.is_bold) for y, line in zip(ys, lines)
        ]


def opposite_word(card: Card) -> Case:
    right, wrong = card.rng.sample(card.words.take(OPPOSITES), 2)
    if card.rng.random() < 0.5:
        return in_form(card, right, wrong, lambda place: card.expect_text(right, place))
    paragraph, noun = Paragraph(card), card.words.noun()
    check = card.rng.choice([{"contains": right}, f'The screen contains "{right}"'])
    return Case([{"expect": check}], *(paragraph.draw([f"{noun} is {word.lower()}"]) for word in (right, wrong)))


def negating_word(card: Card) -> Case:
    word = card.words.take(OUTCOMES)
    right, wrong = card.rng.sample([word.capitalize(), f"Not {word}"], 2)
    return in_form(card, right, wrong, lambda place: card.expect_text(right, place), ("rows", "stack", "table"))


def negating_line(card: Card) -> Case:
    paragraph, word = Paragraph(card), card.words.take(OUTCOMES)
    wrong = [card.rng.choice(NEGATIONS), word]
    if card.rng.random() < 0.2:
        word, opposite = card.words.take(OPPOSITES)
        wrong = [f"{opposite[: -len(word)]}-", word.lower()]
    steps = card.expect_text(word.capitalize(), card.anywhere())
    return Case(steps, paragraph.draw([word.capitalize()]), paragraph.draw(wrong))


def trailing_line(card: Card) -> Case:
    paragraph, noun, word = Paragraph(card), card.words.noun(), card.words.take(OUTCOMES)
    lines = card.rng.choice([[f"{noun} {word}"], [f"{noun} has been", word]])
    steps = card.expect_text(" ".join(lines), card.anywhere())
    return Case(steps, paragraph.draw(lines), paragraph.draw([*lines, card.rng.choice(RESERVATIONS)]))


def wrapped_text(card: Card) -> Case:
    paragraph, noun, word = Paragraph(card), card.words.noun().lower(), card.words.take(OUTCOMES)
    lines = [f"The {noun} module", f"is now {word}", "and can be used"][: card.rng.choice([2, 3])]
    wrong = [
        [lines[0], f"is not {word}", *lines[2:]],
        lines[:-1],
        [f"The {card.words.noun().lower()} module", *lines[1:]],
    ]
    steps = card.expect_text(" ".join(lines), card.anywhere())
    return Case(steps, paragraph.draw(lines), paragraph.draw(card.rng.choice(wrong)))


def cut_text(card: Card) -> Case:
    paragraph, text = Paragraph(card), f"{card.words.noun()} {card.words.take(OUTCOMES)}"
    cut = text[: -card.rng.randint(2, 4)] + card.rng.choice(["…", "...", ""])
    return Case(card.expect_text(text, card.anywhere()), paragraph.draw([text]), paragraph.draw([cut]))


def other_code(card: Card) -> Case:
    rng, number = card.rng, card.words.take(range(1000, 9999))
    pattern = rng.choice(["E{}{}{}{}", "v{}.{}.{}{}", "SN-{}{}{}{}", "{}{}/{}{}", "R{}{}-{}{}"])
    digits = list(str(number))
    right, at = pattern.format(*digits), rng.randrange(4)
    digits[at] = "8798563135"[int(digits[at])]
    return in_form(card, right, pattern.format(*digits), lambda place: card.expect_text(right, place))


def illegible_text(card: Card) -> Case:
    area, rng, theme = card.area, card.rng, card.area.style.theme
    words = f"{card.words.noun()} {card.words.take(OUTCOMES)}"
    text = area.text(WIDTH / 2, HEIGHT / 2, words, CENTRE)
    faint = mix(theme.card, theme.text, rng.randint(6, 12) / abs(theme.card[1] - theme.text[1]))
    stroke = text.rect._replace(y=text.baseline - round(text.size * 0.33), h=max(1, round(text.size / 11)))
    other = area.text(WIDTH / 2, HEIGHT / 2, f"{card.words.noun()} {card.words.state().lower()}", CENTRE)
    defects: list[list[Shape]] = [
        [replace(text, color=faint)],
        [text, Box(stroke, theme.text)],
        [text, replace(other, is_overprint=True)],
    ]
    # Greyed text is shown.
    healthy = replace(text, color=mix(theme.card, theme.text, rng.choice([0.5, 1])))
    return Case(card.expect_text(words, card.anywhere()), [healthy], rng.choice(defects))


KINDS = {
    "opposite-word": opposite_word,
    "negating-word": negating_word,
    "negating-line": negating_line,
    "trailing-line": trailing_line,
    "wrapped-text": wrapped_text,
    "cut-text": cut_text,
    "other-code": other_code,
    "illegible-text": illegible_text,
}
