"""The training loop that both networks use."""

from collections.abc import Callable
from random import Random

import torch
from torch import Tensor, nn

SEED = 1921
REPORTS = 10


def reset_seeds() -> Random:
    torch.manual_seed(SEED)
    return Random(SEED)


def fit_network(network: nn.Module, compute_loss: Callable[[], Tensor], steps: int) -> None:
    """Train a network. `compute_loss` runs it on a new batch each time."""
    network.train().to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        loss = compute_loss()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if step % (steps // REPORTS) == 0:
            name, mean = type(network).__name__, sum(losses) / len(losses)
            print(f"{name}: step {step:,} of {steps:,}, loss {mean:.3f}", flush=True)
            losses.clear()
    network.eval()


def vary_colors(pictures: Tensor) -> Tensor:
    """Return a batch in other light, so that no scene is seen the same way twice."""
    count = len(pictures)
    gray = pictures.mean(dim=1, keepdim=True)
    saturation = torch.empty(count, 1, 1, 1).uniform_(0.65, 1.25)
    gain = torch.empty(count, 1, 1, 1).uniform_(0.7, 1.15) + torch.randn(count, 3, 1, 1) * 0.03
    return (torch.lerp(gray, pictures, saturation) * gain).clamp_(0, 255)
