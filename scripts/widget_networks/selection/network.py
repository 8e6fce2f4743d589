"""The network, which sees where each text's surroundings are unlike all the others', and its training."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy
import torch
from torch import nn

from ..tensors import compressed, luma_and_chroma, recolored
from .jury import Jury
from .lines import CHANNELS
from .rows import COLUMNS, FIRST_COLOR, FIRST_SAMPLE, HEIGHT, IS_ROW, LINES, SAMPLES, WEIGHT, Group

BATCH, MAX_MEMBERS = 32, 7
PAINTED_SHARE = 0.6
FILTERS, WIDTH = 16, 64
SAMPLE_FEATURES, OWN_FEATURES = 10, 22
# Or of two that both look selected, the stranger one would win.
MAX_SCORE = 7
FAR = 1e4


def _against_others(values: Any, are_others: Any) -> list[Any]:
    """How far each value lies beyond those of all the others, and from their mean."""
    flat, hidden = values.flatten(2), FAR * (1 - are_others[..., None])
    most, least = (flat[:, None] - hidden).amax(2), (flat[:, None] + hidden).amin(2)
    mean = are_others @ flat / are_others.sum(2, keepdim=True)
    return [own.view_as(values) for own in ((flat - most).relu() - (least - flat).relu(), flat - mean)]


def _features(rows: Any, present: Any) -> tuple[Any, Any, Any]:
    """Of each sample and of each text, and which texts are its others. They know no hue."""
    numbers = torch.arange(rows.shape[1])
    are_others = (numbers[:, None] != numbers) * present[:, None]
    lines = rows[..., FIRST_SAMPLE:].unflatten(-1, (LINES, SAMPLES, CHANNELS))
    *colors, roughness = lines.permute(4, 0, 1, 2, 3).contiguous()
    luma, chroma = luma_and_chroma(*colors)
    own_luma, own_chroma = luma_and_chroma(*rows[..., FIRST_COLOR:FIRST_SAMPLE].unflatten(-1, (2, 3)).unbind(-1))
    # A dark theme is a light one upside down.
    page = (own_luma[..., 1] * present).sum(1, keepdim=True) / present.sum(1, keepdim=True)
    polarity = torch.where(page < 128, 1.0, -1.0)[..., None]
    luma, own_luma = luma * polarity[..., None], own_luma * polarity
    steps = luma - torch.cat([luma[..., 1:], luma[..., -1:]], -1)
    samples = [luma - own_luma[..., 1:, None], steps, chroma, 3 * roughness]
    samples += [*_against_others(luma, are_others), *_against_others(chroma, are_others)]
    places = [(torch.arange(SAMPLES) / 9 - 1.5).expand_as(luma), rows[..., IS_ROW, None, None].expand_as(luma)]
    contrast = own_luma[..., :1] - own_luma[..., 1:]
    levels = torch.cat([own_luma[..., 1:], own_chroma, contrast], -1)
    sizes = rows[..., [HEIGHT, WEIGHT]].clamp(min=1).log()
    is_first, is_last = (numbers == 0).float() * present, (numbers + 1 == present.sum(1, keepdim=True)).float()
    own = [compressed(torch.cat([own_chroma, contrast, *_against_others(levels, are_others)], -1)), contrast / 128]
    own += [(4 * apart).tanh() * 2 for apart in _against_others(sizes, are_others)]
    own += [rows[..., IS_ROW, None], is_first[..., None], is_last[..., None], polarity.expand_as(contrast)]
    own += [are_others.sum(2, keepdim=True).clamp(max=5) / 3, (own_luma[..., 1:] * polarity - 128).abs() / 64]
    return (
        torch.cat([compressed(torch.stack(samples, -1)), torch.stack(places, -1)], -1),
        torch.cat(own, -1),
        are_others,
    )


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.lines = nn.Sequential(
            nn.Conv2d(SAMPLE_FEATURES, FILTERS, (1, 3), padding=(0, 1)),
            nn.ReLU(),
            nn.Conv2d(FILTERS, 2 * FILTERS, (1, 4), stride=(1, 2)),
        )
        self.start = nn.Sequential(
            nn.Linear(LINES * 2 * FILTERS + OWN_FEATURES, WIDTH), nn.ReLU(), nn.Dropout(0.05), nn.Linear(WIDTH, WIDTH)
        )
        self.end = nn.Sequential(nn.Linear(3 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))

    def forward(self, samples: Any, own: Any, are_others: Any) -> Any:
        lines = self.lines(samples.flatten(1, 2).permute(0, 3, 1, 2)).max(3).values.relu()
        own = self.start(torch.cat([lines.permute(0, 2, 1).unflatten(1, (-1, LINES)).flatten(2), own], -1)).relu()
        most, mean = (own[:, None] * are_others[..., None]).amax(2), are_others @ own / are_others.sum(2, keepdim=True)
        return MAX_SCORE - nn.functional.softplus(MAX_SCORE - self.end(torch.cat([own, most, mean], -1))[..., 0])


def _batch(groups: Sequence[Group]) -> tuple[Any, Any, Any]:
    numbers = numpy.zeros((len(groups), MAX_MEMBERS, COLUMNS), numpy.float32)
    for own, group in zip(numbers, groups):
        own[: len(group.rows)] = group.rows
    rows, counts = torch.from_numpy(numbers), torch.tensor([len(own.rows) for own in groups])
    colors = rows[..., FIRST_COLOR:FIRST_SAMPLE].unflatten(-1, (2, 3))
    samples = rows[..., FIRST_SAMPLE:].unflatten(-1, (-1, CHANNELS))[..., :3]
    colors[:], samples[:] = recolored(torch.cat([colors, samples], 2)).round().split([2, LINES * SAMPLES], 2)
    selected = torch.tensor([MAX_MEMBERS if own.selected is None else own.selected for own in groups])
    return rows, (torch.arange(MAX_MEMBERS) < counts[:, None]).float(), selected


def trained(real: Mapping[str, Sequence[Group]], painted: Sequence[Group], count: int, steps: int) -> Jury:
    """`real` is by toolkit."""
    jury, toolkits, dice = Jury(Network, count, _features), list(real.values()), random.Random(1)

    def next_batch() -> tuple[Any, Any, Any]:
        sources = [painted if dice.random() < PAINTED_SHARE else dice.choice(toolkits) for _ in range(BATCH)]
        return _batch([dice.choice(own) for own in sources])

    jury.learn(next_batch, steps)
    return jury
