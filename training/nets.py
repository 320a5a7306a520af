"""The two nets and what they are marked on. Their sizes are set by the time a frame may take."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from dealer.cards import SUITS
from dealer.vision.index import CROP_HEIGHT, CROP_WIDTH, SIGNS
from training.examples import IGNORED


def _convolutions(channels: int, *layers: tuple[int, int, int]) -> list[nn.Module]:
    """Each layer is (channels, kernel, stride)."""
    modules = []
    for out, kernel, stride in layers:
        convolution = nn.Conv2d(channels, out, kernel, stride, kernel // 2, bias=False)
        modules += [convolution, nn.BatchNorm2d(out), nn.ReLU(inplace=True)]
        channels = out
    return modules


def finder() -> nn.Module:
    body = _convolutions(
        1, (16, 5, 2), (32, 3, 2), (32, 3, 1), (48, 3, 2), (48, 3, 1), (48, 3, 1), (48, 3, 1)
    )
    head = nn.Conv2d(48, 6, 1)
    nn.init.constant_(head.bias[:1], -4)  # nearly every cell is empty
    return nn.Sequential(*body, head)


def classifier() -> nn.Module:
    body = _convolutions(
        3, (32, 5, 2), (48, 3, 2), (48, 3, 1), (48, 3, 1), (96, 3, 2), (96, 3, 1), (48, 1, 1)
    )
    features = 48 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8)
    dense = [nn.Flatten(), nn.Linear(features, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU(inplace=True)]
    return nn.Sequential(*body, *dense, nn.Linear(160, 1 + len(SIGNS) + len(SUITS) + 4))


def finder_losses(output: Tensor, answer: Tensor) -> dict[str, Tensor]:
    here, counted = answer[:, 0] == 1, answer[:, 0] != IGNORED
    ranks = here.sum().clamp(min=1)
    missed = functional.binary_cross_entropy_with_logits(output[:, 0], here.float(), reduction="none")
    off = functional.smooth_l1_loss(output[:, 1:], answer[:, 1:], reduction="none", beta=0.1)
    off = (off * torch.tensor([1, 1, 1, 1, 2]).view(1, 5, 1, 1)).sum(1)
    return {"here": (missed * counted * (1 + here)).sum() / ranks, "place": (off * here).sum() / ranks}


def classifier_losses(output: Tensor, answer: Tensor) -> dict[str, Tensor]:
    whole, sign, suit, place = output.split([1, len(SIGNS), len(SUITS), 4], dim=1)
    counted, placed = answer[:, 0] != IGNORED, answer[:, 1] != IGNORED
    return {
        "whole": functional.binary_cross_entropy_with_logits(whole[counted, 0], answer[counted, 0]),
        "sign": functional.cross_entropy(sign, answer[:, 1].long(), ignore_index=IGNORED),
        "suit": 0.6 * functional.cross_entropy(suit, answer[:, 2].long(), ignore_index=IGNORED),
        "place": 4 * functional.smooth_l1_loss(place[placed], answer[placed, 3:], beta=0.05),
    }
