"""Colours and random factors for a batch, and saving a network."""

from pathlib import Path
from typing import Any

import torch


def chance(share: float, *shape: int) -> Any:
    return torch.rand(*shape, 1, 1) < share


def between(low: float, high: float, *shape: int) -> Any:
    return torch.empty(*shape, 1, 1).uniform_(low, high)


def sometimes(share: float, low: float, high: float, *shape: int) -> Any:
    return torch.where(chance(share, *shape), between(low, high, *shape), 1.0)


def any_color(*shape: int) -> Any:
    levels = torch.rand(*shape, 1, 3) * torch.tensor([90, 255, 105]) + torch.tensor([0, 0, 150])
    return levels.gather(-1, torch.rand(*shape, 1, 3).argsort(-1))


def recolored(colors: Any) -> Any:
    """In any hue, and on a page that is light or dark. The first axis is that of the screens, the last the channels."""
    count = len(colors)
    order = torch.where(chance(0.5, count), torch.rand(count, 1, 3).argsort(-1), torch.arange(3))
    mixing = torch.eye(3)[order[:, 0]].lerp(torch.full((3, 3), 1 / 3), 1 - sometimes(0.35, 0, 1.2, count))
    mixing = mixing * sometimes(0.5, 0.65, 1.15, count) * torch.where(chance(0.2, count), -1, 1)
    shift = 128 + torch.randn(count, 1, 3) * 14 * chance(0.35, count)
    return torch.baddbmm(shift, colors.flatten(1, -2).float() - 128, mixing).clamp_(0, 255).view(colors.shape)


def luma_and_chroma(red: Any, green: Any, blue: Any) -> tuple[Any, Any]:
    return 0.3 * red + 0.59 * green + 0.11 * blue, red.maximum(green).maximum(blue) - red.minimum(green).minimum(blue)


def compressed(levels: Any) -> Any:
    """A faint halo has to count beside a black border."""
    return levels * (levels.abs() + 3).rsqrt() / 8


def save(network: Any, shape: tuple[int, ...], path: Path) -> None:
    """All but the last axis of its input may have another length than in `shape`."""
    lengths = dict.fromkeys(range(len(shape) - 1), torch.export.Dim.AUTO)
    example = torch.zeros(shape)
    program = torch.onnx.export(network, (example,), dynamic_shapes=(lengths,), opset_version=18, verbose=False)
    model = program.model_proto
    # The exporter notes the file and the line that each operator came from.
    for part in (model.graph, *model.graph.node, *model.graph.input, *model.graph.output, *model.graph.initializer):
        part.ClearField("metadata_props")
    model.graph.ClearField("value_info")
    path.write_bytes(model.SerializeToString())
