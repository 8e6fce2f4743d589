"""The network, which compares each widget of a screen with every other, and its training."""

from typing import Any

import torch
from torch import nn

from .looks import COLORS, DARKEST, FIRST_COLOR, GROUND, HEIGHT, INK, KIND, KINDS, LEFT, MEAN, STATE, TOP
from .screens import NO_ANSWER, Sampler

BATCH = 64
WIDTH, PAIR_WIDTH = 64, 32
ROUNDS = 2
STRENGTHS = COLORS
OWN_FEATURES = len(KINDS) + 4 + 2 * STRENGTHS + 2 * COLORS
PAIR_FEATURES = 6 + STRENGTHS + 5


def _features(looks: Any) -> tuple[Any, Any]:
    """Of each widget, and of each pair. None of them knows a hue, so the accent colour does not matter."""
    colors = looks[..., FIRST_COLOR:].unflatten(-1, (COLORS, 3)) / 255
    page, ground = colors[:, :, :1], colors[:, :, GROUND : GROUND + 1]
    # A dark theme is a light one upside down.
    is_dark = page.mean(-1, keepdim=True) < 0.5
    shades = colors[:, :, DARKEST:]
    colors = torch.cat([colors[:, :, :DARKEST], torch.where(is_dark, shades.flip(2), shades)], 2)
    inks = colors[:, :, INK:MEAN]
    offsets = torch.cat([inks[:, :, :1] - page, ground - page, inks - ground, colors[:, :, MEAN:] - page], 2)
    strengths = offsets.abs().amax(-1)
    lightness = offsets.mean(-1) * torch.where(is_dark, 1.0, -1.0)[..., 0]
    logs = (strengths + 0.03).log()
    chroma = offsets.amax(-1) - offsets.amin(-1)
    kind, state = looks[..., KIND : KIND + 1], looks[..., STATE : STATE + 1]
    kinds = (kind == torch.arange(len(KINDS), dtype=torch.float32)).float()
    level = page.mean(-1)
    own = [kinds, state, state.abs(), is_dark[..., 0].float(), torch.minimum(level, 1 - level) * 4]
    own += [logs + 1.5, strengths * 3 - 1, lightness * 3, chroma * 4]

    def apart(values: Any) -> Any:
        return values[:, :, None] - values[:, None]

    def is_near(column: int, most: float) -> Any:
        return (apart(looks[..., column : column + 1]).abs() <= most).float()

    same = [is_near(KIND, 0), is_near(STATE, 0), is_near(KIND, 0) * is_near(STATE, 0)]
    same += [is_near(LEFT, 3), is_near(TOP, 3), is_near(HEIGHT, 3)]
    unlike = apart(colors[:, :, [0, GROUND, INK, MEAN + 1]]).abs().amax(-1).add(0.002).sqrt() * 2
    is_twin = (-apart(logs[..., MEAN:]).abs().mean(-1, keepdim=True) * 12).exp() * 2
    return torch.cat(own, -1), torch.cat([*same, (apart(logs) * 3).tanh() * 2, unlike, is_twin], -1)


class Round(nn.Module):  # type: ignore[misc]
    """Each widget learns what the others have to say of it."""

    def __init__(self) -> None:
        super().__init__()
        self.pair, self.own, self.other = (nn.Linear(size, PAIR_WIDTH) for size in (PAIR_FEATURES, WIDTH, WIDTH))
        self.message = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)
        self.update = nn.Sequential(nn.Linear(WIDTH + 2 * PAIR_WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))

    def forward(self, own: Any, pairs: Any, present: Any) -> Any:
        both = (self.pair(pairs) + self.own(own)[:, :, None] + self.other(own)[:, None]).relu()
        messages = self.message(both).relu() * present
        heard = [messages.max(2).values, messages.sum(2) / 6]
        return own + self.update(torch.cat([own, *heard], -1))


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.start = nn.Sequential(
            nn.Linear(OWN_FEATURES + 3 * STRENGTHS + 4, WIDTH), nn.ReLU(), nn.Dropout(0.05), nn.Linear(WIDTH, WIDTH)
        )
        self.rounds = nn.ModuleList(Round() for _ in range(ROUNDS))
        self.end = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, 1))

    def forward(self, own: Any, pairs: Any, present: Any) -> Any:
        # Against the strongest of its like, which a network is slow to find for itself.
        others = present[:, None, :, None]
        alike = pairs[..., [0, 2, 3]] * others
        shortfalls = (alike[..., None] * pairs[..., None, 6 : 6 + STRENGTHS]).amin(2).flatten(2)
        twins = (pairs[..., 2:3] * others * pairs[..., -1:]).sum(2) / 3
        own = self.start(torch.cat([own, shortfalls, twins, alike.sum(2) / 3], -1))
        for one in self.rounds:
            own = one(own, pairs, present[:, None, :, None].float())
        return self.end(own)[..., 0]


class Jury(nn.Module):  # type: ignore[misc]
    """From the looks of one screen to the chance that each is disabled. On a strange look its networks disagree."""

    def __init__(self, networks: list[Network]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, looks: Any) -> Any:
        (own, pairs), present = _features(looks[None]), torch.ones_like(looks[None, :, 0])
        return torch.cat([network(own, pairs, present) for network in self.networks]).sigmoid().mean(0)


def trained(sampler: Sampler, steps: int) -> Network:
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        batch = sampler.batch(BATCH)
        asked = batch.disabled != NO_ANSWER
        scores = network(*_features(batch.looks), batch.present)
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(scores[asked], batch.disabled[asked].float()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    network.eval()
    return network
