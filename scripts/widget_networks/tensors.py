"""Random factors for a batch, and saving a network."""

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


def save(network: Any, columns: int, path: Path) -> None:
    """Its input has a row for each widget of one screen."""
    rows = torch.zeros(9, columns)
    program = torch.onnx.export(network, (rows,), dynamic_shapes=({0: "count"},), opset_version=18, verbose=False)
    model = program.model_proto
    # The exporter notes the file and the line that each operator came from.
    for part in (model.graph, *model.graph.node, *model.graph.input, *model.graph.output, *model.graph.initializer):
        part.ClearField("metadata_props")
    model.graph.ClearField("value_info")
    path.write_bytes(model.SerializeToString())
