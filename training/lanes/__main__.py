"""Train the layout net on one thread, and write it with a record of how it was made."""

import argparse
import copy
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from dealer.mat import layout
from dealer.mat.layout import Plane
from dealer.vision.frame_type import Frame
from training.fit import Muon
from training.fonts import installed_families
from training.lanes.props import Props
from training.lanes.scenes import example
from training.nets import load_exported
from training.ranks import Fonts
from training.record import keep_runs, runs_in, sha256

_BATCH, _FRESH, _KEPT = 16, 4, 6000  # pictures: in a step, new in a step, and kept for reuse
_WEIGHTS = torch.tensor([18, 50, 130, 3, 6, 0.3, 0.7, 2, 3, 1.5, 2])  # of the losses


def _convolution(channels: int, out: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(channels, out, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(out), nn.ReLU(inplace=True))


class LayoutNet(nn.Module):
    """Goes down to cells of 32 mm, from which the whole lane can be seen, and back up to cells of 8 mm."""

    def __init__(self):
        super().__init__()
        self.first = _convolution(3, 16, 2)
        self.fine = nn.Sequential(_convolution(16, 32, 2), _convolution(32, 48, 2), _convolution(48, 48))
        self.medium = nn.Sequential(_convolution(48, 64, 2), _convolution(64, 64))
        self.coarse = nn.Sequential(
            _convolution(64, 80, 2),
            _convolution(80, 80),
            _convolution(80, 80),
            _convolution(80, 64, kernel=1),
        )
        self.medium_again = nn.Sequential(_convolution(64, 64), _convolution(64, 48))
        self.fine_again = _convolution(48, 48)
        self.last = nn.Conv2d(48, 1 + 2 * len(Plane), 1)
        self.last_in_training = nn.Conv2d(48, 1, 1)
        nn.init.constant_(self.last_in_training.bias, -4)
        nn.init.constant_(self.last.bias[:1], -2)  # most cells are empty
        nn.init.constant_(self.last.bias[1 :: len(Plane)], -4)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(self.first(pictures))
        medium = self.medium(fine)
        medium = self.medium_again(medium + functional.interpolate(self.coarse(medium), scale_factor=2))
        fine = self.fine_again(fine + functional.interpolate(medium, scale_factor=2))
        return (
            torch.cat([self.last(fine), self.last_in_training(fine)], 1) if self.training else self.last(fine)
        )


def _losses(output: Tensor, answer: Tensor) -> Tensor:
    """The mean loss over the marked cells: of what is in hand, of what peeps out, and of each plane."""
    missed = partial(functional.binary_cross_entropy_with_logits, reduction="none")
    weight, answer = (~answer.isnan()).float(), answer.nan_to_num()
    areas = np.s_[:, [0, -1]]
    of_areas = (missed(output[areas], answer[areas]) * weight[areas]).mean((0, 2, 3))
    output, answer, weight = (
        part[:, 1:-1].unflatten(1, (2, -1)).flatten(0, 1) for part in (output, answer, weight)
    )
    weight[:, Plane.FACE_DOWN :] *= answer[:, Plane.END, None]
    chances, measures = np.s_[:, : Plane.RIGHT], np.s_[:, Plane.RIGHT :]
    off = functional.smooth_l1_loss(output[measures], answer[measures], reduction="none", beta=0.05)
    losses = torch.cat([missed(output[chances], answer[chances]), off], 1) * weight
    return torch.cat([of_areas, losses.sum((0, 2, 3)) / weight.sum((0, 2, 3)).clamp(min=1)])


def _batches(props: Props) -> Iterator[tuple[Tensor, Tensor]]:
    kept = [example(props) for _ in range(20 * _BATCH)]
    while True:
        kept = kept[-_KEPT:] + [example(props) for _ in range(_FRESH)]
        varied = (_varied(*scene, props.rng) for scene in props.rng.sample(kept, _BATCH))
        pictures, answers = (torch.from_numpy(np.stack(part)) for part in zip(*varied, strict=True))
        yield pictures.contiguous(memory_format=torch.channels_last), answers


def _varied(picture: Frame, answer: Frame, rng: Random) -> tuple[Frame, Frame]:
    """A scene is used several times: mirrored or not, and now and then with its colours exchanged."""
    if rng.random() < 0.5:
        picture, answer = cv2.flip(picture, 1), layout.mirrored(answer)
    planes = layout.for_net(picture)
    return planes[rng.sample(range(3), 3)] if rng.random() < 0.15 else planes, answer


def _train(net: LayoutNet, average: AveragedModel, props: Props, steps: int, rate: float) -> Iterator[str]:
    """Yields the losses twenty times along the way, the last time at the end."""
    outer = [*net.first.parameters(), *net.last.parameters(), *net.last_in_training.parameters()]
    inner = [weight for weight in net.parameters() if weight.ndim > 1 and all(weight is not w for w in outer)]
    rest = [weight for weight in net.parameters() if all(weight is not other for other in inner)]
    optimizers = [Muon(inner, 0.012), torch.optim.AdamW(rest, 0.004, weight_decay=0.01)]

    def pace(step: int) -> float:
        return rate * min((step + 1) / 50, 1, (1 - step / steps) / 0.8)

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimizer, pace) for optimizer in optimizers]
    totals, every = Counter(), max(1, steps // 20)
    for step, (pictures, answers) in zip(range(1, steps + 1), _batches(props), strict=False):
        losses = _losses(net(pictures), answers)
        net.zero_grad()
        (losses @ _WEIGHTS).backward()
        for part in (*optimizers, *schedules):
            part.step()
        if step % 5 == 0:
            average.update_parameters(net)
        totals.update(
            dict(zip(["IN_HAND", "PEEPING", *Plane.__members__], (losses / every).tolist(), strict=True))
        )
        if (steps - step) % every == 0:
            yield f"{step}/{steps}  " + "  ".join(f"{name} {loss:.4f}" for name, loss in totals.items())
            totals.clear()


def _export(net: nn.Module, path: Path) -> None:
    net = copy.deepcopy(net).eval().to(memory_format=torch.contiguous_format)
    picture = torch.zeros(1, 3, layout.LENGTH, layout.WIDTH)
    with warnings.catch_warnings(action="ignore"):  # only the older exporter writes opset 13
        torch.onnx.export(net, (picture,), path, opset_version=13, dynamo=False)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.lanes", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--rate", type=float, default=1, help="of the usual learning rate")
    parser.add_argument("--out", type=Path, default=layout.MODEL)
    parser.add_argument("--start", type=Path, help="a model to go on from, with its record beside it")
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    cv2.setRNGSeed(args.seed)
    net = LayoutNet().to(memory_format=torch.channels_last)
    props, runs = Props(Fonts(installed_families()), Random(args.seed)), []
    if args.start:
        runs = runs_in(args.start.parent)[args.start.name]
        pictures = np.stack([layout.for_net(example(props)[0]) for _ in range(8 * _BATCH)])
        load_exported(net, args.start, torch.from_numpy(pictures))
    average = AveragedModel(net, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    for report in _train(net, average, props, args.steps, args.rate):
        print(f"{report}  {time.process_time() / 60:.1f} CPU minutes", flush=True)
        _export(average.module, args.out)
    flags = f"--seed {args.seed} --steps {args.steps} --rate {args.rate:g}" + " --start MODEL" * bool(
        args.start
    )
    run = {
        "command": f"{parser.prog} {flags}",
        "libraries": {name: version(name) for name in ("numpy", "opencv-python-headless", "pillow", "torch")},
        "cpu_minutes": round(time.process_time() / 60),
        "sha256": sha256(args.out),
    }
    keep_runs(args.out, [*runs, run])


if __name__ == "__main__":
    main()
