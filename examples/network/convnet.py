"""A small convolutional network that predicts final ownership. It needs PyTorch.

python convnet.py train cwi net
seiryoku compare cwi --out league --add best --model-command "python convnet.py serve net"
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn
from training import PLANES, Planes, Positions, main

CHANNELS = 32
DILATIONS = [1, 2, 3, 2, 1]
"""One for each block. Dilation lets a point see across the board with few layers."""

STEPS, BATCH = 14_000, 32


def layer(inputs: int, dilation: int) -> nn.Module:
    convolution = nn.Conv2d(inputs, CHANNELS, 3, padding=dilation, dilation=dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(CHANNELS))


class Network(nn.Module):
    """Gives the log odds that Black owns each point."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.last = layer(PLANES, 1), nn.Conv2d(CHANNELS, 1, 1)
        self.blocks = nn.ModuleList(
            nn.Sequential(layer(CHANNELS, 1), nn.ReLU(), layer(CHANNELS, dilation))
            for dilation in DILATIONS
        )

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        features = self.first(planes.contiguous(memory_format=torch.channels_last)).relu()
        for block in self.blocks:
            features = (features + block(features)).relu()
        return self.last(features)[:, 0]


def train(positions: Positions, folder: Path) -> None:
    torch.manual_seed(1)
    network = Network()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, STEPS, pct_start=0.05)
    for step, example in enumerate(positions.examples(STEPS, BATCH)):
        planes, black, scored = map(torch.from_numpy, example)
        loss = nn.functional.binary_cross_entropy_with_logits(
            network(planes)[scored], black[scored]
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step} of {STEPS}: log loss {loss.item():.3f}", flush=True)
    torch.save(network.state_dict(), folder / "weights.pt")


def load(folder: Path) -> Callable[[Planes], np.ndarray]:
    network = Network().eval()
    network.load_state_dict(torch.load(folder / "weights.pt", weights_only=True))

    @torch.no_grad()
    def predict(planes: Planes) -> np.ndarray:
        return torch.cat([network(some) for some in torch.from_numpy(planes).split(BATCH)]).numpy()

    return predict


main(train, load)
