"""Several networks that choose one of a screen's widgets, or none, and their training."""

from collections.abc import Callable
from typing import Any

import torch
from torch import nn

from ..optimiser import Optimiser

RATE = 4e-3


def _with_none(scores: Any, present: Any) -> Any:
    """The last score stands for a screen on which no widget is the one."""
    return torch.cat([torch.where(present > 0, scores, -1e3), torch.zeros_like(scores[:, :1])], 1)


class Jury(nn.Module):  # type: ignore[misc]
    """From the rows of one screen to the chance that each is the one."""

    def __init__(self, network: Callable[[], Any], count: int, features: Callable[[Any, Any], Any]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(network().to(memory_format=torch.channels_last) for _ in range(count))
        self.features = features

    def forward(self, rows: Any) -> Any:
        present = torch.ones_like(rows[None, :, 0])
        features = self.features(rows[None], present)
        scores = torch.cat([_with_none(network(*features), present) for network in self.networks])
        return scores.softmax(1).mean(0)[:-1]

    def learn(self, next_batch: Callable[[], tuple[Any, Any, Any]], steps: int) -> None:
        """A batch is rows, which of them are present, and the one. All networks see it, as it is costly to make."""
        optimisers = [Optimiser(network, steps, RATE) for network in self.networks]
        for _ in range(steps):
            rows, present, chosen = next_batch()
            features = self.features(rows, present)
            for network, optimiser in zip(self.networks, optimisers):
                nn.functional.cross_entropy(_with_none(network(*features), present), chosen).backward()
                optimiser.step()
        self.eval()
