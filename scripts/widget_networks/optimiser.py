"""Muon for the weights of the layers, which gets there in fewer steps, and AdamW for the rest."""

from typing import Any

import torch
from torch import nn

MAX_GRADIENT = 2.0


def _as_matrix(weights: Any) -> Any:
    """It shares its memory. Those of a convolution have their channels last."""
    return weights.movedim(1, -1).view(len(weights), -1)


class Optimiser:
    def __init__(self, network: Any, steps: int, rate: float) -> None:
        self.network = network
        self.layers = [own for own in network.parameters() if own.dim() > 1 and len(own) >= 16]
        self.matrices = [nn.Parameter(_as_matrix(own.data)) for own in self.layers]
        others = [own for own in network.parameters() if all(own is not layer for layer in self.layers)]
        self.optimisers = [
            torch.optim.Muon(self.matrices, rate, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, rate, weight_decay=0, fused=True),
        ]

        def share(step: int) -> float:
            return min(30 * (step + 1) / steps, 1, 1.3 * (1 - step / steps))

        self.schedules = [torch.optim.lr_scheduler.LambdaLR(own, share) for own in self.optimisers]

    def step(self) -> None:
        nn.utils.clip_grad_norm_(self.network.parameters(), MAX_GRADIENT)
        for matrix, layer in zip(self.matrices, self.layers):
            matrix.grad = layer.grad.movedim(1, -1).flatten(1)
        for one in self.optimisers + self.schedules:
            one.step()
        self.network.zero_grad()
