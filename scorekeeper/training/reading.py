"""Trains the network that reads a crop, on real indexes and on the finder's mistakes."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scorekeeper.photo.corners import RANKS
from scorekeeper.pinochle.cards import Suit
from scorekeeper.training import networks
from scorekeeper.training.canvas import Index
from scorekeeper.training.finding import stack_pictures
from scorekeeper.training.fitting import fit_network, reset_seeds, vary_colors
from scorekeeper.training.networks import Finder, Reader, Reading
from scorekeeper.training.pictures import Picture
from scorekeeper.training.scenes import Scene

INDEXES, TURNED, MISTAKES = 88, 4, 36  # in a batch
USUAL_ERROR = torch.tensor([0.06, 0.06, 0.1, 0.14])  # of the finder, as a move


class Spot(NamedTuple):
    picture: Picture
    pose: Sequence[float]


def train_reader(scenes: Sequence[Scene], finder: Finder, steps: int) -> Reader:
    random = reset_seeds()
    reader, mistakes = (
        Reader(),
        [spot for scene in scenes for spot in _list_mistakes(finder, scene)],
    )
    readable = [(scene, index) for scene in scenes for index in scene.indexes if index.is_readable]
    print(f"Reader: {len(readable):,} indexes, {len(mistakes):,} of the finder’s mistakes")
    difficulties = torch.full([len(mistakes)], 0.3)  # those that fool the reader come up again

    def compute_loss() -> Tensor:
        chosen = random.sample(readable, INDEXES + TURNED)
        spots = [Spot(scene.picture, index[:4]) for scene, index in chosen]
        drawn = torch.multinomial(difficulties, MISTAKES, replacement=True)
        spots += [mistakes[number] for number in drawn.tolist()]
        errors = torch.randn(len(spots), 4) * USUAL_ERROR * torch.rand(len(spots), 1) * 1.5
        errors[INDEXES : INDEXES + TURNED, 3] += math.pi + torch.empty(TURNED).uniform_(-2, 2)
        poses = torch.tensor([spot.pose for spot in spots], dtype=torch.float32)
        moved = networks.move_poses(poses, errors).tolist()
        crops = [
            _cut_crop(random, spot.picture, pose) for spot, pose in zip(spots, moved, strict=True)
        ]
        batch = vary_colors(torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2).float())
        read = reader(batch)
        difficulties[drawn] = read.is_index[-MISTAKES:].detach().sigmoid() + 0.01
        return _compare(read, [index for _, index in chosen[:INDEXES]], errors[:INDEXES])

    fit_network(reader, compute_loss, steps)
    return reader


def _list_mistakes(finder: Finder, scene: Scene) -> list[Spot]:
    with torch.no_grad():
        found = finder(stack_pictures([scene]))
        poses = networks.pick_candidates(found.score[0], found.list_poses()[0], 32, 0.03).tolist()
    near = [index for index in scene.indexes if not index.is_hidden]
    return [
        Spot(scene.picture, pose)
        for pose in poses
        if all(math.dist(pose[:2], index[:2]) > index.height * 0.3 for index in near)
    ]


def _cut_crop(random: Random, picture: Picture, pose: Sequence[float]) -> Picture:
    """Return what `networks.cut_crops` would, but a little wider, narrower or slanted."""
    x, y, height, angle = pose
    down = np.array([math.cos(angle), math.sin(angle)]) * height / networks.INDEX_IN_CROP
    across = np.array([down[1], -down[0]]) * random.uniform(0.87, 1.15) + down * random.gauss(
        0, 0.06
    )
    width, height = networks.CROP_WIDTH, networks.CROP_HEIGHT
    start = (x, y) - across * (width - 1) / 2 - down * (height - 1) / 2
    matrix, flags = np.column_stack([across, down, start]), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    edge = cv2.BORDER_REPLICATE
    return np.asarray(
        cv2.warpAffine(picture, matrix, (width, height), flags=flags, borderMode=edge)
    )


def _compare(read: Reading, indexes: Sequence[Index], errors: Tensor) -> Tensor:
    """Return the loss of a batch that begins with these indexes, and has no others."""
    count = len(indexes)
    ranks = torch.tensor([RANKS.index(index.label.rank) for index in indexes])
    suits = torch.tensor([list(Suit).index(index.label.suit) for index in indexes])
    sides = torch.tensor([float(index.is_right_corner) for index in indexes])
    is_index = (torch.arange(len(read.is_index)) < count).float()
    return (
        functional.cross_entropy(read.rank[:count], ranks, label_smoothing=0.01)
        + functional.cross_entropy(read.suit[:count], suits, label_smoothing=0.01)
        + functional.binary_cross_entropy_with_logits(read.is_index, is_index) * 1.5
        + functional.binary_cross_entropy_with_logits(read.is_right_corner[:count], sides) / 2
        - read.rank[count:].log_softmax(1).mean() / 8  # what is no index has no rank either
        + functional.l1_loss(read.correction[:count], -errors) * 4
    )
