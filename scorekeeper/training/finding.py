"""Trains the network that finds indexes."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scorekeeper.training.fitting import fit_network, reset_seeds
from scorekeeper.training.networks import STRIDE, Finder, Found, list_cell_middles
from scorekeeper.training.scenes import SIZE, Scene

BATCH = 16
_CELLS = list_cell_middles(SIZE // STRIDE, SIZE // STRIDE)
_FAR_AWAY = (-1000, -1000, 1, 0, False)  # so that every cell has a nearest index


def train_finder(scenes: Sequence[Scene], steps: int) -> Finder:
    random = reset_seeds()
    finder = Finder()

    def compute_loss() -> Tensor:
        batch = [_turn_scene(scene, random.randrange(4)) for scene in random.sample(scenes, BATCH)]
        targets = torch.stack([_find_nearest_indexes(scene) for scene in batch])
        return _compare(finder(stack_pictures(batch)), targets)

    fit_network(finder, compute_loss, steps)
    return finder


def stack_pictures(scenes: Sequence[Scene]) -> Tensor:
    pictures = np.stack([scene.picture for scene in scenes])
    return torch.from_numpy(pictures).permute(0, 3, 1, 2).float()


def _turn_scene(scene: Scene, quarters: int) -> Scene:
    indexes = scene.indexes
    for _ in range(quarters):
        indexes = [i._replace(x=i.y, y=SIZE - 1 - i.x, angle=i.angle - np.pi / 2) for i in indexes]
    return Scene(np.rot90(scene.picture, quarters), indexes)


def _find_nearest_indexes(scene: Scene) -> Tensor:
    """Return for each cell the pose of the nearest index, and whether that is readable."""
    rows = [(*index[:4], index.is_readable) for index in scene.indexes if not index.is_hidden]
    indexes = torch.tensor([*rows, _FAR_AWAY], dtype=torch.float32)
    return indexes[torch.cdist(_CELLS, indexes[:, :2]).argmin(dim=1)]


def _compare(found: Found, targets: Tensor) -> Tensor:
    middle, height, angle = targets[..., :2], targets[..., 2], targets[..., 3]
    distance = (middle - _CELLS).norm(dim=-1)
    is_on = (distance < (height * 0.16).clamp(min=STRIDE * 0.75)) & (targets[..., 4] > 0)
    is_off = distance > (height * 0.3).clamp(min=STRIDE * 1.1)
    errors = functional.binary_cross_entropy_with_logits(
        found.score, is_on.float(), reduction="none"
    )
    # The many cells that are already right count for little.
    focus = (found.score.sigmoid() - is_on.float()).abs().detach()
    direction = torch.stack([angle.cos(), angle.sin()], dim=-1)
    pose_errors = (
        (found.middle - middle).abs().sum(-1) / height * 3
        + (found.log_height - height.log()).abs() * 2
        + (found.direction - direction).abs().sum(-1)
    )
    total = 2 * (errors * focus)[is_on | is_off].sum() + pose_errors[is_on].sum()
    return total / is_on.sum().clamp(min=1)
