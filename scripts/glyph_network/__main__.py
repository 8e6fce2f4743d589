"""Usage: python3 -m glyph_network --cache DIR --out crates/vision/src/glyph/glyphs.onnx

It needs torch, onnx, pillow, resvg-py and npm. The weights that are shipped took three runs: the second with
--start, and the third with --start --samples 450000 --epochs 1 --rate 0.0008.
"""

import argparse
import random
from pathlib import Path

import numpy
import torch

from . import drawings, network, paint, telltales
from .samples import CLASSES, WEIGHTS, Sampler


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, required=True, help="a folder for the icon sets")
    parser.add_argument("--out", type=Path, required=True, help="the ONNX file; its classes go beside it")
    parser.add_argument("--start", type=Path, help="an ONNX file with the same classes, to go on training from")
    parser.add_argument("--samples", type=int, default=900_000)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--rate", type=float, default=2.5e-3, help="the highest learning rate")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    chance = random.Random(1)
    torch.manual_seed(1)
    sampler = Sampler(telltales.added_to(drawings.masks(arguments.cache, chance), chance), chance)
    labels = chance.choices(range(len(CLASSES)), list(WEIGHTS.values()), k=arguments.samples)
    patches = numpy.empty((len(labels), 2, paint.PATCH_SIDE, paint.PATCH_SIDE), numpy.int8)
    for index, label in enumerate(labels):
        ground = paint.ground(chance)
        patches[index] = paint.patch(sampler.draw(CLASSES[label], ground), ground, chance)
    print(f"{len(labels)} patches are drawn", flush=True)
    model = network.build(len(CLASSES))
    if arguments.start:
        network.load(model, arguments.start)
    network.train(model, torch.from_numpy(patches), torch.tensor(labels), arguments.epochs, arguments.rate)
    network.save(model, CLASSES, arguments.out)


if __name__ == "__main__":
    main()
