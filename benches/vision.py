"""Finding an icon and reading text, beside stb-tester, on screenshots of real applications.

stbt keeps each picture that it has loaded, so different pictures need different file names.
"""

import os
import statistics
import tomllib
from functools import partial
from typing import Any

import stbt_core as stbt
from PIL import Image, ImageDraw, ImageFont

from harness import FULL_HD, HD, PROJECT, Rig, compare, median_ms, require, screenshot, target

SCREENS = ["qt-automotive", "qt-music-player", "widget-factory-1", "widget-factory-2", "widget-factory-3-dark"]
ICON = (500, 300, 96, 96)
# Of qt-automotive.
REGIONS = {
    "24°C": (1040, 312, 68, 28),
    "42": (310, 275, 56, 40),
    "Temperature": (905, 320, 86, 20),
    "105.5 MHz": (350, 419, 60, 16),
    "Recirculate": (905, 563, 76, 18),
    "Osaka, Japan": (958, 202, 126, 26),
    "VOLUME": (260, 204, 84, 24),
}
# Each with its limit of threads. The targets are against the quicker one.
PEERS = {"stbt.ocr": None, "stbt.ocr on one thread": 1}


def peer_reads(frame: Any, rounds: int, threads: int | None, **where: Any) -> tuple[float, str]:
    """As installed, Tesseract starts four threads, and on a small machine it is quicker with one."""
    os.environ.pop("OMP_THREAD_LIMIT", None)
    os.environ.update({"OMP_THREAD_LIMIT": str(threads)} if threads else {})
    texts: list[str] = []
    return median_ms(lambda: texts.append(stbt.ocr(frame, engine=stbt.OcrEngine.LSTM, **where)), rounds), texts[-1]


def icon(rig: Rig, size: tuple[int, int]) -> None:
    x, y, width, height = ICON
    screen = Image.new("RGB", size)
    screen.paste(screenshot("widget-factory-3-dark", size))
    screen.paste(screenshot("qt-automotive", HD))
    icon_file = rig.write("icon.png", screen.crop((x, y, x + width, y + height)))
    # As through a grabber, so that no two pixels need be equal.
    screen.save(rig.folder / "screen.jpg", quality=90)
    screen_file = rig.write(f"screen-{size[1]}.png", Image.open(rig.folder / "screen.jpg"))
    ours = rig.call("measure", "icon", screen_file, icon_file).json()
    search = partial(stbt.match, stbt.load_image(icon_file), stbt.load_image(screen_file))
    require(tuple(ours["box"]) == ICON and ours["is_in_place"] and search().region.x == x, "the icon is not found")
    theirs = median_ms(search, 31)
    compare(f"Icon anywhere, {size[1]}p", ours["anywhere_ms"], "stbt.match", theirs, 5)
    compare(f"Icon at its remembered place, {size[1]}p", ours["in_place_ms"], "stbt.match", theirs, 50)


def regions(rig: Rig) -> None:
    file = rig.write("qt-automotive.png", screenshot("qt-automotive", HD))
    ours = rig.call("measure", "regions", file, *[",".join(map(str, box)) for box in REGIONS.values()] * 5).json()
    require(all(text in reading["texts"] for text, reading in zip(REGIONS, ours)), f"a region is misread: {ours}")
    frame = stbt.load_image(file)
    for peer, threads in PEERS.items():
        theirs = [peer_reads(frame, 3, threads, region=stbt.Region(*box))[0] for box in REGIONS.values()]
        ours_ms = statistics.median(one["ms"] for one in ours)
        compare("A known region", ours_ms, peer, statistics.median(theirs), 15 if threads else None)


def whole_frames(rig: Rig) -> None:
    labels = tomllib.loads((PROJECT / "tests/screenshots/labels.toml").read_text())
    ours_ms, theirs_ms, total, ours_found, theirs_found = 0.0, dict.fromkeys(PEERS, 0.0), 0, 0, 0
    for name in SCREENS:
        file = rig.write(f"{name}.png", screenshot(name, HD))
        ours = sorted(
            (rig.call("screen", "text", "--json", "--image", file) for _ in range(3)), key=lambda one: one.seconds
        )[1]
        ours_ms += 1000 * ours.seconds
        for peer, threads in PEERS.items():
            theirs, their_text = peer_reads(stbt.load_image(file), 1, threads)
            theirs_ms[peer] += theirs
        for label, places in labels[name]["labels"].items():
            # Those that the cut to 720p has left whole.
            for x, y in [(x, y) for x, y in places if x + 5 * len(label) < HD[0] and y + 10 < HD[1]]:
                total += 1
                ours_found += any(
                    is_at(element["box"], x, y) and has(element["text"], label) for element in ours.json()
                )
                theirs_found += has(their_text, label)
    for peer, theirs in theirs_ms.items():
        least = 4 if PEERS[peer] else None
        compare("A whole 720p frame, with start-up", ours_ms / len(SCREENS), peer, theirs / len(SCREENS), least)
    target(
        "  labels in that output",
        f"{ours_found} of {total} in place; stbt.ocr {theirs_found} anywhere",
        ours_found >= 0.98 * total,
    )


def is_at(box: list[int], x: int, y: int) -> bool:
    return box[0] - 4 <= x < box[0] + box[2] + 4 and box[1] - 4 <= y < box[1] + box[3] + 4


def has(text: str, label: str) -> bool:
    return "".join(label.lower().split()) in "".join(text.lower().split())


def again(rig: Rig) -> None:
    font, files = ImageFont.truetype(PROJECT / "assets/fonts/Inter-Regular.otf", 36), []
    for value in range(42, 52):
        screen = screenshot("qt-automotive", HD)
        screen.paste("black", (305, 275, 375, 318))
        ImageDraw.Draw(screen).text((340, 296), str(value), "white", font, "mm")
        files.append(rig.write(f"{value}.png", screen))
    _, *later = rig.call("measure", "screens", *files).json()
    require(all(str(value) in one["texts"] for value, one in enumerate(later, 43)), "a new value is not read")
    ours_ms, theirs_ms = statistics.median(one["ms"] for one in later), peer_reads(stbt.load_image(files[-1]), 3, 1)[0]
    compare("The same screen after one value changed", ours_ms, "stbt.ocr on one thread", theirs_ms, 20)


def widgets(rig: Rig) -> None:
    files = [rig.write(f"{name}.png", screenshot(name, HD)) for name in SCREENS]
    readings = rig.call("measure", "widgets", *files).json()
    require(all(one["widgets"] for one in readings), "a screen has no widgets")
    own, text = (statistics.mean(one[part] for one in readings) for part in ["widgets_ms", "text_ms"])
    result = f"{own:.0f} ms; its text {text:.0f} ms; {own / text:.0%}, target 50%"
    target("All widgets and icons of a screen", result, 2 * own < text)


def kernels(rig: Rig) -> None:
    for one in rig.call("measure", "kernels").json():
        compare(f"Our convolutions, {one['work']}", one["ours_ms"], "rten", one["rten_ms"], 1.5)


def measure(rig: Rig) -> None:
    icon(rig, HD)
    icon(rig, FULL_HD)
    regions(rig)
    whole_frames(rig)
    again(rig)
    widgets(rig)
    kernels(rig)
