"""The network, which looks at each control and then compares it with every other, and its training."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from ..optimiser import Optimiser
from .features import OWN_FEATURES, PAIR_FEATURES, PLANES, Features, features_of
from .patches import COLORS, FACTS, KIND, TEXT
from .screens import Batch, Sampler, is_asked

BATCH, STEPS_AT_ONCE = 64, 4
# Of one control, beside the focus of a whole screen.
DISABLED_WEIGHT = 0.5
WIDTH, PAIR_WIDTH, ROUNDS = 96, 48, 3
# Or of two that both look focused, the stranger one would win.
MAX_FOCUS_SCORE = 7


class Round(nn.Module):  # type: ignore[misc]
    """Each control learns what the others have to say of it."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.pair = nn.LayerNorm(WIDTH), nn.Linear(PAIR_FEATURES, PAIR_WIDTH)
        self.own, self.other = nn.Linear(WIDTH, PAIR_WIDTH), nn.Linear(WIDTH, PAIR_WIDTH)
        self.message = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        self.update = nn.Sequential(
            nn.Linear(WIDTH + 2 * PAIR_WIDTH, WIDTH), nn.ReLU(), nn.Dropout(0.05), nn.Linear(WIDTH, WIDTH)
        )

    def forward(self, state: Any, pairs: Any, present: Any) -> Any:
        own = self.norm(state)
        both = (self.pair(pairs) + self.own(own)[:, :, None] + self.other(own)[:, None]).relu()
        messages = self.message(both).relu() * present[:, None, :, None]
        # The logarithm lets it count a few, and bear with many.
        return state + self.update(torch.cat([own, messages.max(2).values, (messages.sum(2) / 2).log1p()], -1))


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        layers = [nn.Conv2d(*sizes, 4, 2, 1) for sizes in ((PLANES, 32), (32, 48), (48, 32))]
        self.patch = nn.Sequential(*(own for layer in layers for own in (layer, nn.ReLU())))
        self.start = nn.Sequential(nn.Linear(16 * 32 + OWN_FEATURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.rounds = nn.ModuleList(Round() for _ in range(ROUNDS))
        self.end = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 2))

    def forward(self, features: Features, present: Any) -> Any:
        seen = functional.dropout(self.patch(features.planes.flatten(0, 1)).flatten(1), 0.15, self.training)
        state = self.start(torch.cat([seen.unflatten(0, present.shape), features.own], -1))
        for one in self.rounds:
            state = one(state, features.pairs, present)
        return self.end(state)


def _focus_scores(scores: Any, may_have_it: Any) -> Any:
    """The last stands for a screen on which no control has it."""
    capped = MAX_FOCUS_SCORE - functional.softplus(MAX_FOCUS_SCORE - scores)
    return functional.pad(torch.where(may_have_it, capped, -1e3), (0, 1))


class Jury(nn.Module):  # type: ignore[misc]
    """From the rows of one screen to the chances that each is disabled and focused. On a strange look it disagrees."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.networks = nn.ModuleList(Network().to(memory_format=torch.channels_last) for _ in range(count))

    def chances(self, facts: Any, colors: Any, present: Any) -> Any:
        features, may_have_focus = features_of(facts, colors, present), present & (facts[..., KIND] != TEXT)
        chances = []
        for network in self.networks:
            disabled, focused = network(features, present).unbind(-1)
            focused = _focus_scores(focused, may_have_focus).softmax(1)[:, :-1]
            chances.append(torch.stack([disabled.sigmoid(), focused], -1))
        return torch.stack(chances).mean(0)

    def forward(self, rows: Any) -> Any:
        facts, colors = rows[None, :, :FACTS], rows[None, :, FACTS:].unflatten(2, (COLORS, 3))
        return self.chances(facts, colors, facts[..., KIND] >= 0)[0]


def _loss(scores: Any, batch: Batch) -> Any:
    """It is a sum, so that the parts of a batch add up."""
    asked, may_have_focus = is_asked(batch), batch.present & (batch.facts[..., KIND] != TEXT)
    costs = functional.binary_cross_entropy_with_logits(scores[..., 0], batch.is_disabled.float(), reduction="none")
    focus_scores = _focus_scores(scores[..., 1], may_have_focus)
    return DISABLED_WEIGHT * (costs * asked).sum() + functional.cross_entropy(
        focus_scores, batch.focused, reduction="sum"
    )


def _without_gaps(batch: Batch, screens: Any) -> Batch:
    """Half the places are empty, and would cost as much as the others."""
    present = batch.present[screens]
    count = max(int(present.sum(1).max()), 1)
    places = (~present).argsort(dim=1, stable=True)[:, :count]
    is_focused = functional.pad(places == batch.focused[screens, None], (0, 1), value=True)
    return Batch._make([*(own[screens[:, None], places] for own in batch[:-1]), is_focused.long().argmax(1)])


def _steps(sampler: Sampler) -> Iterator[list[Batch]]:
    """Each has a batch of sparse screens, and one of full ones."""
    while True:
        batch = sampler.batch(BATCH * STEPS_AT_ONCE)
        parts = [_without_gaps(batch, own) for own in batch.present.sum(1).argsort().chunk(2 * STEPS_AT_ONCE)]
        yield from ([parts[at], parts[-1 - at]] for at in range(STEPS_AT_ONCE))


def train(jury: Jury, sampler: Sampler, steps: int, rate: float) -> None:
    """All networks see the same batches, as those are costly to make."""
    optimiser = Optimiser(jury, steps, rate)
    for parts in islice(_steps(sampler), steps):
        for batch in parts:
            features = features_of(batch.facts, batch.colors, batch.present)
            patches = features.planes.flatten(0, 1).to(torch.bfloat16, memory_format=torch.channels_last)
            features = Features(patches.unflatten(0, batch.present.shape), features.own, features.pairs.bfloat16())
            for network in jury.networks:
                with torch.autocast("cpu", torch.bfloat16):
                    scores = network(features, batch.present)
                (_loss(scores.float(), batch) / BATCH).backward()
        optimiser.step()
    jury.eval()
