"""What the network makes of the patches before it has learnt anything. No feature knows a hue."""

from typing import Any, NamedTuple

import torch

from ..tensors import compressed
from .patches import (
    FIRST_ACROSS_LABEL,
    GROUND,
    HAS_LABEL,
    HEIGHT,
    INKS,
    KIND,
    KINDS,
    MIDDLE_X,
    MIDDLE_Y,
    OUTSIDE,
    PAGE,
    PUREST_INK,
    SIDE,
    STATE,
    WIDTH,
)
from .screens import family_of

PEERS = 2
PLANES = 4 + 3 * PEERS
# The ground, two inks, and five colours of the face.
TONES = 8
STRENGTHS = TONES + 2
OWN_FEATURES = len(KINDS) + 7 + 4 * TONES + 2 * len(INKS) + (PAGE - FIRST_ACROSS_LABEL) * PLANES + 2 * PEERS + 4
PAIR_FEATURES = 8 + PEERS + STRENGTHS + 2 * TONES + 5
NO_PEER = 1e3
# The face, with a sample more on each side.
FACE = slice(len(OUTSIDE) - 1, SIDE - len(OUTSIDE) + 1)


class Features(NamedTuple):
    planes: Any  # Screen, control, plane, row, column.
    own: Any
    pairs: Any


def _apart(values: Any) -> Any:
    return values[:, :, None] - values[:, None]


def _chroma(offsets: Any) -> Any:
    red, green, blue = offsets.unbind(2)
    return red.maximum(green).maximum(blue) - red.minimum(green).minimum(blue)


def _tones(offsets: Any, lightness: Any) -> Any:
    """Screen, control, tone, channel."""
    face, levels = (
        own[..., :FIRST_ACROSS_LABEL].unflatten(-1, (SIDE, SIDE))[..., FACE, FACE] for own in (offsets, lightness)
    )
    middle, face, levels = face[..., 8:-8, 8:-8].mean((3, 4)), face.flatten(3), levels.flatten(2)
    places = torch.stack([_chroma(face).argmax(2), levels.argmax(2), levels.argmin(2)], 2)
    extremes = face.gather(3, places[:, :, None].expand(-1, -1, 3, -1))
    tones = [offsets[..., GROUND : PUREST_INK + 2], face.mean(3, keepdim=True), middle[..., None], extremes]
    return torch.cat(tones, 3).transpose(2, 3)


def _products(values: Any) -> tuple[Any, Any]:
    """Of each control's values with each other's, and with its own."""
    flat = values.flatten(2)
    return flat @ flat.transpose(1, 2) / flat.shape[2], flat.square().mean(2)


def features_of(facts: Any, colors: Any, present: Any) -> Features:
    page = colors[:, :, PAGE]
    offsets = (colors - page[:, :, None]).transpose(2, 3).contiguous()
    # A dark theme is a light one upside down.
    polarity = torch.where(page.mean(2, keepdim=True) < 128, 1.0, -1.0)
    lightness, chroma = (offsets * torch.tensor([[0.3], [0.59], [0.11]])).sum(2) * polarity, _chroma(offsets)
    hues = offsets[:, :, 0::2] - offsets[:, :, 1:2]
    levels = torch.cat([lightness[:, :, None], chroma[:, :, None], hues], 2)

    products, squares = _products(compressed(levels[..., :PAGE]))
    distances = (squares[:, :, None] + squares[:, None] - 2 * products).clamp(min=1e-6).sqrt()
    family, numbers = family_of(facts[..., KIND]), torch.arange(facts.shape[1])
    is_family = _apart(family) == 0
    left = torch.where(is_family & (numbers[:, None] != numbers) & present[:, None], distances, NO_PEER)
    planes, are_nearest, of_peers = [levels[:, :, :2] / 128, compressed(levels[:, :, :2])], [], []
    for _ in range(PEERS):
        peer, distance = left.argmin(2), left.amin(2)
        exists, is_nearest = (distance < NO_PEER).float(), numbers == peer[..., None]
        its_levels = levels.flatten(2).gather(1, peer[..., None].expand(-1, -1, levels[0, 0].numel()))
        unlike = (levels - its_levels.view_as(levels)) * exists[..., None, None]
        planes.append(compressed(torch.cat([unlike[:, :, :2], unlike[:, :, 2:].abs().sum(2, keepdim=True)], 2)))
        are_nearest.append(is_nearest * exists[..., None])
        of_peers += [exists, (distance.log() + 2) * exists / 2]
        left = torch.where(is_nearest, NO_PEER, left)
    samples = torch.cat(planes, 2)

    tones = _tones(offsets, lightness) / 255
    inks = (offsets[..., PUREST_INK:] - offsets[..., GROUND, None]).abs().amax(2) / 255
    strengths = torch.cat([tones.abs().amax(3), inks[..., :2]], 2)
    logs, level, state = (strengths + 0.03).log(), page.mean(2, keepdim=True) / 255, facts[..., STATE, None]
    own = [
        (facts[..., KIND, None] == torch.arange(len(KINDS))).float(),
        state,
        state.abs(),
        facts[..., HAS_LABEL, None],
    ]
    own += [polarity, level.minimum(1 - level) * 4, (facts[..., WIDTH : HEIGHT + 1].clamp(4, 200) / 30).log()]
    own += [logs + 1.5, strengths * 3 - 1, tones.mean(3) * polarity * 3, (tones.amax(3) - tones.amin(3)) * 4]
    own += [inks * 3 - 1, (inks + 0.03).log() + 1, samples[..., FIRST_ACROSS_LABEL:PAGE].flatten(2)]

    def is_near(column: int, most: float) -> Any:
        return (_apart(facts[..., column]).abs() <= most).float()

    same = [is_near(KIND, 0), is_near(STATE, 0), is_near(KIND, 0) * is_near(STATE, 0), is_family.float()]
    same += [is_near(MIDDLE_X, 3), is_near(MIDDLE_Y, 3), (_apart(facts[..., HEIGHT]) / 6).tanh()]
    same.append((numbers[:, None] == numbers).float().expand_as(distances))
    # A theme has few colours, so that one control's turn up in another, unless it is faded.
    actual = tones + page[:, :, None] / 255
    across = (actual[:, :, None, :, None] - actual[:, None, :, None]).abs().amax(5)
    unlike = torch.cat(
        [_apart(actual).abs().amax(4), across.amin(4), _apart(page / 255).abs().amax(3, keepdim=True)], 3
    )
    # One that is see-through is a multiple of its twin.
    face = offsets[..., :FIRST_ACROSS_LABEL].unflatten(-1, (SIDE, SIDE))[..., FACE, FACE]
    products, squares = _products(face)
    cosines = (products * ((squares[:, :, None] + 1) * (squares[:, None] + 1)).rsqrt()).clamp(-1, 1)
    faces = [cosines, (1.001 - cosines).log() / 3 + 1, _apart((squares + 1).log()).tanh() * 2, distances.log() / 2 + 1]
    pairs = [torch.stack(same + are_nearest + faces, 3), (_apart(logs) * 3).tanh() * 2, (unlike + 0.002).sqrt() * 2]
    patches = samples[..., :FIRST_ACROSS_LABEL].unflatten(-1, (SIDE, SIDE))
    return Features(patches, torch.cat([*own, torch.stack(of_peers, 2)], 2), torch.cat(pairs, 3))
