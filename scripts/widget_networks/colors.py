"""The colours of a text and of its ground, as crates/vision reads them."""

from typing import cast

import numpy
from PIL import Image

from .listing import Box, Pixels


def color_at(picture: Image.Image, x: int, y: int) -> tuple[int, int, int]:
    return cast(tuple[int, int, int], picture.getpixel((x, y)))


def crop(picture: Pixels, box: Box, margin: int = 0) -> Pixels:
    x, y, width, height = box
    return picture[max(y - margin, 0) : y + height + margin, max(x - margin, 0) : x + width + margin]


def ground_around(picture: Pixels, box: Box, margin: int) -> Pixels:
    part = crop(picture, box, margin)
    edge = numpy.concatenate([part[0], part[-1], part[1:-1, 0], part[1:-1, -1]])
    bins = (edge >> 4) @ [256, 16, 1]
    ground: Pixels = edge[bins == numpy.bincount(bins).argmax()].mean(0).astype(numpy.int32)
    return ground


def ranked(pixels: Pixels, keys: Pixels, percents: tuple[int, ...]) -> Pixels:
    order = numpy.argsort(keys, kind="stable")
    return pixels[order[[min(len(order) * percent // 100, len(order) - 1) for percent in percents]]]
