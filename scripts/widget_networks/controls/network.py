"""The network, which says for each cell of a picture whether a part has its middle there, and its training."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional

from ..optimiser import Optimiser
from ..tensors import compressed, luma_and_chroma
from .batches import Batch, Sampler
from .scene import KINDS, STATES, UNKNOWN

BATCH = 64
# What it says of a cell: whether it has a part, the kind, the state, whether it is disabled and focused, and the box.
ANSWERS = (1, len(KINDS), len(STATES), 2, 4)
# In pixels: the units of a box's middle and of its size.
BOX_UNITS = (4.0, 4.0, 16.0, 8.0)


def _features(pixels: Any) -> Any:
    """They know no hue, and a faint edge counts beside a strong one."""
    planes = torch.stack(luma_and_chroma(*pixels.unbind(-1)), 1)
    across = functional.pad(planes[..., 1:] - planes[..., :-1], (0, 1))
    down = functional.pad(planes[:, :, 1:] - planes[:, :, :-1], (0, 0, 0, 1))
    return torch.cat([planes / 128 - 1, 2 * compressed(torch.cat([across, down], 1))], 1)


def _layer(inputs: int, outputs: int, side: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, side, stride, (side - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):  # type: ignore[misc]
    """Its input is rows of pixels, whose sides are multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(6, 16, 4, 2), _layer(16, 32, 4, 2), _layer(32, 32), _layer(32, 64, 4, 2))
        self.near = _layer(64, 64)
        self.far = nn.Sequential(_layer(64, 96, 4, 2), _layer(96, 96), _layer(96, 64))
        self.end = nn.Sequential(_layer(64, 96), nn.Conv2d(96, sum(ANSWERS), 1))

    def scores(self, features: Any) -> Any:
        fine = self.fine(features)
        near = fine + self.near(fine)
        return self.end(near + functional.interpolate(self.far(near), scale_factor=2)).permute(0, 2, 3, 1)

    def forward(self, pixels: Any) -> Any:
        part, kind, state, flags, box = self.scores(_features(pixels[None]))[0].split(ANSWERS, -1)
        chances = [part.sigmoid(), kind.softmax(-1), state.softmax(-1), flags.sigmoid()]
        return torch.cat([*chances, box * torch.tensor(BOX_UNITS)], -1)


def _loss(scores: Any, batch: Batch) -> Any:
    is_asked, parts = batch.has_part != UNKNOWN, batch.parts[batch.is_near]
    _, kind, state, flags, box = scores[batch.is_near].split(ANSWERS, -1)
    cost = functional.binary_cross_entropy_with_logits
    return (
        cost(scores[..., 0][is_asked], batch.has_part[is_asked].float(), reduction="sum") / (4 * len(scores))
        + 0.7 * functional.cross_entropy(kind, parts[:, 4].long())
        + 1.5 * functional.cross_entropy(state, parts[:, 5].long(), ignore_index=UNKNOWN)
        + 2 * cost(flags, parts[:, 6:], (parts[:, 6:] != UNKNOWN).float())
        + functional.smooth_l1_loss(box, parts[:, :4] / torch.tensor(BOX_UNITS), beta=0.1)
    )


def train(network: Network, sampler: Sampler, steps: int, rate: float) -> None:
    network.to(memory_format=torch.channels_last).train()
    optimiser = Optimiser(network, steps, rate)
    for _ in range(steps):
        batch = sampler.batch(BATCH)
        features = _features(batch.pixels).to(torch.bfloat16, memory_format=torch.channels_last)
        with torch.autocast("cpu", torch.bfloat16):
            scores = network.scores(features)
        _loss(scores.float(), batch).backward()
        optimiser.step()
    network.eval()
