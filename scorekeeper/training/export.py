"""Joins the networks into the one ONNX model that both editions run."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from scorekeeper.training import networks
from scorekeeper.training.networks import Finder, Reader

# A photo is searched at full, half and quarter size. Each size has its most candidates.
MOST_CANDIDATES = (112, 64, 24)
LEAST_CHANCE_FOUND = 0.25
HEIGHTS_READ = (22, 72)  # an index outside these is left to another size, if there is one


class Model(nn.Module):
    """Takes rows of pixels, and gives a row for each index, as `corners.parse_corner` reads it."""

    def __init__(self, finder: Finder, reader: Reader) -> None:
        super().__init__()
        self.finder, self.reader = finder, reader

    def forward(self, pixels: Tensor) -> Tensor:
        picture = pixels[None, :, :, :3].permute(0, 3, 1, 2).float()
        picture = functional.pad(picture, (0, 16, 0, 16), mode="replicate")  # or a sliver fails
        rows = []
        for halvings, most in enumerate(MOST_CANDIDATES):
            poses, chances = self._read_indexes(picture, most)
            is_large_enough = poses[:, 2] > (HEIGHTS_READ[0] if halvings else 0)
            is_right_size = is_large_enough & (poses[:, 2] < HEIGHTS_READ[1])
            row = torch.cat([poses[:, :3] * 2**halvings, poses[:, 3:], chances], dim=1)
            rows.append(row[is_right_size])
            picture = functional.avg_pool2d(picture, 2)
        return torch.cat(rows)

    def _read_indexes(self, picture: Tensor, most: int) -> tuple[Tensor, Tensor]:
        found = self.finder(picture)
        poses = networks.pick_candidates(
            found.score[0], found.list_poses()[0], most, LEAST_CHANCE_FOUND
        )
        first_look = self.reader(networks.cut_crops(picture, poses))
        poses = networks.move_poses(poses, first_look.correction)
        read = self.reader(networks.cut_crops(picture, poses))
        answers = torch.stack([read.is_index, read.is_right_corner], dim=1).sigmoid()
        return poses, torch.cat([answers, read.rank.softmax(1), read.suit.softmax(1)], dim=1)


def export_model(finder: Finder, reader: Reader, path: Path) -> None:
    model = Model(finder, reader).eval().to(memory_format=torch.contiguous_format)
    example = torch.randint(256, (256, 320, 4), dtype=torch.uint8)
    sizes = {"pixels": {0: "height", 1: "width", 2: "channels"}, "corners": {0: "count"}}
    torch.onnx.export(
        model,
        (example,),
        path,
        input_names=["pixels"],
        output_names=["corners"],
        dynamic_axes=sizes,
        opset_version=18,
        dynamo=False,  # the newer exporter writes this computer's paths into the file
    )
