"""The capture thread's share of a core for 1080p at 30 frames a second, without a driver."""

import io

from PIL import Image, ImageChops, ImageDraw

from harness import FULL_HD, Rig, require, row, screenshot, target

MOST_PERCENT = {"yuyv": 15, "mjpeg": 10}


def yuyv(picture: Image.Image) -> bytes:
    packed, (luma, blue, red) = bytearray(2 * picture.width * picture.height), picture.convert("YCbCr").split()
    packed[0::2], packed[1::4], packed[3::4] = luma.tobytes(), blue.tobytes()[::2], red.tobytes()[::2]
    return bytes(packed)


def mjpeg(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=85, subsampling="4:2:2")
    return file.getvalue()


def measure(rig: Rig) -> None:
    screen = screenshot("qt-automotive", FULL_HD)

    def with_needle(turn: int) -> Image.Image:
        picture = screen.copy()
        ImageDraw.Draw(picture).pieslice((200, 200, 500, 500), 12 * turn, 12 * turn + 4, "red")
        return picture

    scenes = {
        "a still picture": [screen] * 4,
        "a moving needle": [with_needle(turn) for turn in range(30)],
        "all of it moving": [ImageChops.offset(screen, 7 * turn, 5 * turn) for turn in range(30)],
    }
    for name, encode in [("yuyv", yuyv), ("mjpeg", mjpeg)]:
        for scene, pictures in scenes.items():
            files = [rig.write(f"{index}.buffer", encode(picture)) for index, picture in enumerate(pictures)]
            settings = f"device = ''\nformat = '{name}'\nsize = '1920x1080'\nno_signal = ['bars', 'black']"
            taken = rig.call("measure", "intake", settings, *files).json()
            require(taken["are_good"], "a frame was taken for damaged")
            share = 30 * taken["ms"] / 10
            most = MOST_PERCENT[name]
            print_row = target if name == "mjpeg" and scene != "a still picture" else row
            print_row(f"Capture of {name.upper()}, {scene}", f"{share:.1f}% of a core, target {most}", share <= most)
