"""The network, which sees how each control differs from the two that are most like it, and its training."""

from typing import Any

import torch
from torch import nn

from ..jury import Jury
from ..lines import CHANNELS
from ..tensors import compressed, luma_and_chroma
from .profiles import (
    ENABLED,
    FIRST_SAMPLE,
    HEIGHT,
    KIND,
    KINDS,
    MIDDLE_X,
    MIDDLE_Y,
    REACH,
    SAMPLES,
    SIDES,
    STATE,
)
from .screens import Sampler, family_of

BATCH = 32
PEERS = 2
# In samples. Boxes are not found exactly, and may have a ring in them.
MAX_SHIFT = 5
FILTERS, WIDTH = 24, 96
SAMPLE_FEATURES = 8 + 5 * PEERS
OWN_FEATURES = len(KINDS) + 5 + 9 * PEERS
# Or of two that both look focused, the stranger one would win.
MAX_SCORE = 6
NO_PEER = 1e3


def _of_peer(values: Any, peer: Any) -> Any:
    """Both have a screen and a control as their first two axes."""
    flat = values.flatten(2)
    return flat.gather(1, peer[..., None].expand(-1, -1, flat.shape[2])).unflatten(2, values.shape[2:])


def _nearest_peers(profiles: Any, may_be_peer: Any) -> list[tuple[Any, Any, Any]]:
    """For each control, a peer, the shift that fits each of the peer's sides, and how unlike the two still are."""
    shifts = torch.arange(-MAX_SHIFT, MAX_SHIFT + 1)
    # Letters and ticks lie deep inside, and differ between peers.
    weights = (torch.arange(SAMPLES) - 4.0).clamp(1, 6)[:, None] / 6
    colors = (profiles[..., :3].transpose(1, 2) - 128) / 128
    ours = (colors * weights).flatten(3)
    theirs = (colors[:, :, :, (torch.arange(SAMPLES) + shifts[:, None]).clamp(0, SAMPLES - 1)] * weights).flatten(4)
    theirs = theirs.flatten(2, 3).transpose(2, 3)
    squares = ours.square().sum(3, keepdim=True) + theirs.square().sum(2, keepdim=True) - 2 * ours @ theirs
    costs = squares.unflatten(3, (-1, len(shifts))) + 0.002 * shifts.abs()
    distances = torch.where(may_be_peer, costs.amin(4).clamp(min=1e-3).sqrt().mean(1), NO_PEER)
    peers = []
    for _ in range(PEERS):
        peer = distances.argmin(2)
        its_costs = costs.gather(3, peer[:, None, :, None, None].expand(-1, SIDES, -1, 1, len(shifts)))
        peers.append((peer, its_costs[:, :, :, 0].argmin(3).transpose(1, 2) - MAX_SHIFT, distances.amin(2)))
        distances = torch.where(torch.arange(distances.shape[2]) == peer[..., None], NO_PEER, distances)
    return peers


def _features(rows: Any, present: Any) -> tuple[Any, Any, Any, Any]:
    """Of each sample, of each control, its nearest peer, and all its peers. The only hue that they know is red."""
    profiles = rows[..., FIRST_SAMPLE:].unflatten(-1, (SIDES, SAMPLES, CHANNELS))
    family, numbers = family_of(rows[..., KIND]), torch.arange(rows.shape[1])
    are_peers = (family[:, :, None] == family[:, None]) & (numbers[:, None] != numbers) & (present[:, None] > 0)
    red, green, blue, roughness = profiles.permute(4, 0, 1, 2, 3).contiguous()
    luma, chroma = luma_and_chroma(red, green, blue)
    page = (luma[..., -4:].mean((2, 3)) * present).sum(1, keepdim=True) / present.sum(1, keepdim=True)
    # A dark theme is a light one upside down.
    polarity = torch.where(page < 128, 1.0, -1.0)
    luma = luma * polarity[..., None, None]

    def steps(levels: Any) -> Any:
        return levels - torch.cat([levels[..., 1:], levels[..., -1:]], -1)

    outside = luma[:, :, 2:6, REACH + 6 :].mean((2, 3), keepdim=True)
    samples = [luma - outside, steps(luma), chroma, steps(chroma), (red - green.maximum(blue)).relu(), 3 * roughness]
    places = (torch.arange(SAMPLES) - REACH + 0.5).expand_as(luma)
    plain = [places / 7, ((torch.arange(SIDES)[:, None] >= 6) & (family[..., None, None] < 2)).float().expand_as(luma)]
    own = [(rows[..., KIND] == kind).float() for kind in range(len(KINDS))]
    own += [rows[..., STATE], rows[..., ENABLED], rows[..., ENABLED].abs(), polarity.expand_as(family)]
    own.append(are_peers.float().sum(2).clamp(max=4) / 4)
    peers = _nearest_peers(profiles, are_peers)
    levels = torch.stack([luma, chroma, red - green, blue - green, roughness], 2)
    for peer, shift, distance in peers:
        exists, its_row = (distance < NO_PEER).float(), _of_peer(rows[..., :FIRST_SAMPLE], peer)
        shifted = (torch.arange(SAMPLES) + shift[:, :, None, :, None]).clamp(0, SAMPLES - 1).expand_as(levels)
        apart = (levels - _of_peer(levels, peer).gather(4, shifted)) * exists[..., None, None, None]
        samples += [*apart[:, :, :2].unbind(2), apart[:, :, 2].abs() + apart[:, :, 3].abs(), 3 * apart[:, :, 4]]
        plain.append((shift * exists[..., None])[..., None].expand_as(luma) / 3)
        unlike, its_distance = rows[..., :FIRST_SAMPLE] - its_row, peers[0][2].gather(1, peer)
        facts = [unlike[..., column].abs().clamp(max=1) for column in (KIND, STATE, ENABLED)]
        facts += [(unlike[..., column].abs() <= 3).float() for column in (MIDDLE_X, MIDDLE_Y)]
        facts += [(unlike[..., HEIGHT] / 6).tanh(), distance.log() / 2, its_distance.log() / 2]
        own += [exists, *(fact * exists for fact in facts)]
    sample_features = torch.cat([compressed(torch.stack(samples, -1)), torch.stack(plain, -1)], -1)
    return sample_features, torch.stack(own, -1), peers[0][0], are_peers.float()


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.lines = nn.Sequential(
            nn.Conv2d(SAMPLE_FEATURES, FILTERS, (1, 3), padding=(0, 1)),
            nn.ReLU(),
            nn.Conv2d(FILTERS, 2 * FILTERS, (1, 6), stride=(1, 2)),
        )
        self.start = nn.Sequential(
            nn.Linear(12 * FILTERS + OWN_FEATURES, WIDTH), nn.ReLU(), nn.Dropout(0.05), nn.Linear(WIDTH, WIDTH)
        )
        self.end = nn.Sequential(nn.Linear(3 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))

    def forward(self, samples: Any, own: Any, nearest: Any, are_peers: Any) -> Any:
        lines = self.lines(samples.flatten(1, 2).permute(0, 3, 1, 2)).max(3).values.relu()
        sides = lines.permute(0, 2, 1).unflatten(1, (-1, SIDES))
        # A ring is on all sides, an underline on one, and the halo of a knob at one end.
        box, text = sides[:, :, :6], sides[:, :, 6:]
        pooled = [box.amin(2), box.amax(2), box[:, :, :2].mean(2), box[:, :, 3::2].mean(2), text.amin(2), text.amax(2)]
        own = self.start(torch.cat([*pooled, own], -1))
        has_peer, others = are_peers.amax(2, keepdim=True), (own.relu()[:, None] * are_peers[..., None]).amax(2)
        scores = self.end(torch.cat([own.relu(), (own - _of_peer(own, nearest)) * has_peer, others], -1))[..., 0]
        return MAX_SCORE - nn.functional.softplus(MAX_SCORE - scores)


def trained(sampler: Sampler, count: int, steps: int) -> Jury:
    jury = Jury(Network, count, _features)
    jury.learn(lambda: sampler.batch(BATCH), steps)
    return jury
