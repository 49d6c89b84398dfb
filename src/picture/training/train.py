"""train.py cell|line WORK: draws samples, trains that network, writes its weights and tests it.

WORK is a folder for the fonts. The weights go beside this script's folder, as `network.rs` reads them.
"""

import struct
import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import cells
import fonts
import lines
from classes import CELL_CLASSES, LINE_CLASSES

Pair = tuple[int, int]
Labels = list[list[int]]


@dataclass
class Recipe:
    sample: Callable[[fonts.Font, Random], tuple[NDArray[np.int8], list[int]] | None]
    classes: list[str]
    # Each layer's channels, kernel, stride and padding; pairs are down, then across.
    layers: list[tuple[int, Pair, Pair, Pair]]
    samples: int
    batch: int
    steps: int


RECIPES = {
    "cell": Recipe(
        cells.sample,
        CELL_CLASSES,
        [
            (32, (5, 5), (2, 2), (2, 2)),
            (64, (3, 3), (2, 2), (1, 1)),
            (64, (3, 3), (1, 1), (1, 1)),
            (96, (3, 3), (2, 2), (1, 1)),
            (96, (3, 3), (1, 1), (1, 1)),
            (160, (4, 4), (1, 1), (0, 0)),
        ],
        samples=1_500_000,
        batch=128,
        steps=42_000,
    ),
    "line": Recipe(
        lines.sample,
        LINE_CLASSES,
        [
            (32, (5, 5), (2, 2), (2, 2)),
            (48, (3, 3), (2, 1), (1, 1)),
            (64, (3, 3), (2, 1), (1, 1)),
            (128, (3, 3), (1, 1), (0, 1)),
            (128, (1, 5), (1, 1), (0, 2)),
            (128, (1, 5), (1, 1), (0, 2)),
        ],
        samples=600_000,
        batch=32,
        steps=50_000,
    ),
}


def drawn(recipe: Recipe, faces: list[fonts.Font], count: int) -> tuple[Tensor, Labels]:
    random, shares = Random(1), list(accumulate(font.share for font in faces))
    samples: list[tuple[NDArray[np.int8], list[int]]] = []
    while len(samples) < count:
        if sample := recipe.sample(random.choices(faces, cum_weights=shares)[0], random):
            samples.append(sample)
    return torch.from_numpy(np.stack([patch for patch, _ in samples])), [labels for _, labels in samples]


def built(recipe: Recipe) -> nn.Sequential:
    network, inputs = nn.Sequential(), 1
    for outputs, kernel, stride, padding in recipe.layers:
        network.extend(
            [nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)]
        )
        inputs = outputs
    return network.append(nn.Conv2d(inputs, len(recipe.classes), 1)).to(memory_format=torch.channels_last)


def scores(network: nn.Sequential, patches: Tensor) -> Tensor:
    """By sample, class and column."""
    with torch.autocast("cpu", torch.bfloat16):
        return network((patches[:, None] / 100).contiguous(memory_format=torch.channels_last))[:, :, 0].float()


def loss(got: Tensor, wanted: Labels) -> Tensor:
    flat = torch.tensor([label for labels in wanted for label in labels])
    if got.shape[2] == 1:
        return nn.functional.cross_entropy(got[:, :, 0], flat, label_smoothing=0.003)
    columns = got.permute(2, 0, 1).log_softmax(2)
    return nn.functional.ctc_loss(
        columns, flat, [len(columns)] * len(wanted), list(map(len, wanted)), zero_infinity=True
    )


def train(network: nn.Sequential, recipe: Recipe, patches: Tensor, labels: Labels) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, recipe.steps, pct_start=0.04, anneal_strategy="linear", cycle_momentum=False
    )
    average = 0.0
    for step in range(1, recipe.steps + 1):
        chosen = torch.randint(len(patches), (recipe.batch,))
        shifted = torch.roll(patches[chosen], (step % 3 - 1 if step % 2 else 0, step // 3 % 3 - 1), (1, 2))
        cost = loss(
            scores(network, shifted * (1 + 0.1 * torch.randn(recipe.batch, 1, 1))), [labels[n] for n in chosen.tolist()]
        )
        optimiser.zero_grad()
        cost.backward()
        optimiser.step()
        schedule.step()
        average += (cost.item() - average) / min(step, 500)
        if step % 1000 == 0:
            print(f"step {step} of {recipe.steps}: loss {average:.3f}", flush=True)
    network.eval()


def packed(network: nn.Sequential, classes: list[str]) -> bytes:
    """The classes, a line each, and an empty line. Then each layer, its batch norm folded in: eight
    sizes, a scale and a bias for each output, and a byte for each weight."""
    data = ("\n".join(classes) + "\n\n").encode()
    modules = list(network)
    for layer, after in zip(modules, [*modules[1:], None]):
        if isinstance(layer, nn.Conv2d):
            layer = nn.utils.fuse_conv_bn_eval(layer, after) if after else layer
            weights = layer.weight.detach().numpy().transpose(2, 3, 1, 0)
            scales = np.abs(weights).max((0, 1, 2)) / 127 + 1e-12
            data += struct.pack("8B", *weights.shape, *layer.stride, *layer.padding)
            data += scales.astype("<f4").tobytes() + layer.bias.detach().numpy().astype("<f4").tobytes()
            data += np.round(weights / scales).astype(np.int8).tobytes()
    return data


def accuracy(network: nn.Sequential, patches: Tensor, labels: Labels) -> float:
    """The share of samples read with no fault at all."""
    with torch.no_grad():
        best = torch.cat([scores(network, some).argmax(1) for some in patches.split(256)]).tolist()
    read = [row if len(row) == 1 else [label for label, _ in groupby(row) if label] for row in best]
    return sum(got == wanted for got, wanted in zip(read, labels)) / len(labels)


def main(name: str, work: Path) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    recipe = RECIPES[name]
    network = built(recipe)
    train(network, recipe, *drawn(recipe, fonts.load(work, for_testing=False), recipe.samples))
    Path(__file__).parent.with_name(f"{name}.weights").write_bytes(packed(network, recipe.classes))
    print(
        f"{accuracy(network, *drawn(recipe, fonts.load(work, for_testing=True), 20_000)):.2%} right on fonts that it has not seen"
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
