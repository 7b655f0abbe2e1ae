"""The two networks: one finds indexes, and the other reads a crop of each.

A pose is a row of x, y, height and angle, as in `canvas.Index`.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from scorekeeper.photo.corners import RANKS
from scorekeeper.pinochle.cards import Suit

STRIDE = 8  # pixels to each of the finder's cells
USUAL_HEIGHT = 34
CROP_WIDTH, CROP_HEIGHT = 32, 48
INDEX_IN_CROP = 37  # an index's height there


class Found(NamedTuple):
    """The finder's answer for each cell of each picture."""

    score: Tensor
    middle: Tensor  # x and y
    log_height: Tensor
    direction: Tensor  # cosine and sine

    def list_poses(self) -> Tensor:
        angle = torch.atan2(self.direction[..., 1], self.direction[..., 0])
        rest = torch.stack([self.log_height.exp(), angle], dim=-1)
        return torch.cat([self.middle, rest], dim=-1)


class Reading(NamedTuple):
    """The reader's answer for each crop."""

    is_index: Tensor
    is_right_corner: Tensor
    rank: Tensor
    suit: Tensor
    correction: Tensor  # for `move_poses`


def _build_layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shrink = nn.Sequential(
            nn.Conv2d(3, 24, 6, 4, 1, bias=False),
            nn.BatchNorm2d(24),
            nn.ReLU(inplace=True),
            _build_layer(24, 24),
            _build_layer(24, 48, stride=2),
        )
        self.widen = nn.ModuleList(_build_layer(48, 48, dilation=step) for step in (1, 2, 1))
        self.answer = nn.Conv2d(48, 6, 1)
        nn.init.constant_(self.answer.bias[:1], -4)  # nearly every cell is empty

    def forward(self, pictures: Tensor) -> Found:
        features = self.shrink(pictures / 128 - 1)
        for layer in self.widen:
            features = features + layer(features)
        cells = self.answer(features).permute(0, 2, 3, 1).flatten(1, 2)
        middle = list_cell_middles(*features.shape[2:]) + cells[..., 1:3] * STRIDE
        log_height = cells[..., 3] / 2 + math.log(USUAL_HEIGHT)
        return Found(cells[..., 0], middle, log_height, cells[..., 4:])


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _build_layer(3, 16),
            _build_layer(16, 32, stride=2),
            _build_layer(32, 32),
            _build_layer(32, 64, stride=2),
            _build_layer(64, 64),
            _build_layer(64, 96, stride=2),
            nn.Flatten(),
            nn.Linear(96 * CROP_WIDTH * CROP_HEIGHT // 64, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(inplace=True),
            nn.Linear(128, 2 + len(RANKS) + len(Suit) + 4),
        )

    def forward(self, crops: Tensor) -> Reading:
        centered = crops - crops.mean(dim=(1, 2, 3), keepdim=True)
        contrast = centered.abs().mean(dim=(1, 2, 3), keepdim=True) + 4
        answers = self.layers(centered / contrast)
        rank, suit, correction = answers[:, 2:].split([len(RANKS), len(Suit), 4], dim=1)
        return Reading(answers[:, 0], answers[:, 1], rank, suit, correction / 5)


def list_cell_middles(rows: int, columns: int) -> Tensor:
    y, x = torch.meshgrid(torch.arange(rows), torch.arange(columns), indexing="ij")
    return (torch.stack([x, y], dim=-1).reshape(-1, 2) + 0.5) * STRIDE


def move_poses(poses: Tensor, moves: Tensor) -> Tensor:
    """Return poses moved across and down in their own heights, then grown and turned."""
    x, y, height, angle = poses.unbind(-1)
    across, down, growth, turn = moves.unbind(-1)
    x = x + height * (across * angle.sin() + down * angle.cos())
    y = y + height * (down * angle.sin() - across * angle.cos())
    return torch.stack([x, y, height * growth.exp(), angle + turn], dim=-1)


def cut_crops(picture: Tensor, poses: Tensor) -> Tensor:
    """Return an upright crop around each pose in one picture."""
    across = (torch.arange(CROP_WIDTH) - (CROP_WIDTH - 1) / 2).view(1, 1, -1)
    down = (torch.arange(CROP_HEIGHT) - (CROP_HEIGHT - 1) / 2).view(1, -1, 1)
    x, y, height, angle = poses.view(-1, 1, 1, 4).unbind(-1)
    sin, cos = angle.sin() * height / INDEX_IN_CROP, angle.cos() * height / INDEX_IN_CROP
    columns = (x + across * sin + down * cos + 0.5) * 2 / picture.shape[3] - 1
    rows = (y + down * sin - across * cos + 0.5) * 2 / picture.shape[2] - 1
    grid = torch.stack([columns, rows], dim=-1).view(1, -1, CROP_WIDTH, 2)
    strip = functional.grid_sample(picture, grid, padding_mode="border", align_corners=False)
    return strip.view(3, -1, CROP_HEIGHT, CROP_WIDTH).transpose(0, 1)


def pick_candidates(scores: Tensor, poses: Tensor, most: int, least_chance: float) -> Tensor:
    """Return the poses of one picture's best cells, without those that a better one repeats."""
    chances, order = functional.pad(scores.sigmoid(), (0, 4 * most)).topk(4 * most)
    best = functional.pad(poses, (0, 0, 0, 4 * most))[order]
    distances = (best[:, None, :2] - best[None, :, :2]).square().sum(-1).sqrt()
    ranking = torch.arange(4 * most)
    repeats = (distances < best[:, 2] / 4) & (ranking[:, None] > ranking[None])
    is_kept = (chances > least_chance) & (repeats.float().sum(1) == 0)
    return best[is_kept | (ranking == 0)][:most]  # a network needs at least one crop
