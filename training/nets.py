"""The two nets and their losses. Their sizes are set by the time a frame may take."""

from contextlib import ExitStack
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from dealer.cards import SUITS
from dealer.vision.corner_index import CROP_HEIGHT, CROP_WIDTH, SIGNS
from training.examples import IGNORED


def _convolution(channels: int, out: int, stride: int = 1, kernel: int = 3) -> list[nn.Module]:
    convolution = nn.Conv2d(channels, out, kernel, stride, kernel // 2, bias=False)
    return [convolution, nn.BatchNorm2d(out), nn.ReLU(inplace=True)]


def _stages(channels: int, *stages: tuple[int, int]) -> list[nn.Module]:
    """Each stage, (channels, convolutions), halves the picture."""
    modules = []
    for out, count in stages:
        for i in range(count):
            modules += _convolution(out, out) if i else _convolution(channels, out, stride=2)
        channels = out
    return modules


def finder() -> nn.Module:
    net = nn.Sequential(*_stages(1, (16, 1), (32, 2), (48, 4)), nn.Conv2d(48, 6, 1))
    nn.init.constant_(net[-1].bias[:1], -4)  # nearly every cell is empty
    return net


def classifier() -> nn.Module:
    return nn.Sequential(
        *_stages(3, (32, 1), (48, 3), (64, 2)),
        *_convolution(64, 32, kernel=1),
        nn.Flatten(),
        nn.Linear(32 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(inplace=True),
        nn.Linear(160, 1 + len(SIGNS) + len(SUITS) + 4),
    )


@torch.no_grad()
def load_exported(net: nn.Module, path: Path, pictures: Tensor) -> None:
    """Take an exported model's weights. Exporting folded its batch norms away; `pictures` restore them."""
    graph = onnx.load(path).graph
    stored = {item.name: torch.tensor(onnx.numpy_helper.to_array(item)) for item in graph.initializer}
    weighted = ("Conv", "Gemm", "MatMul", "BatchNormalization")
    nodes = iter(node for node in graph.node if node.op_type in weighted)
    lengths, bias = torch.ones(1), []  # of the layer that was loaded last

    def load_weights(layer: nn.Conv2d | nn.Linear, _: object) -> None:
        nonlocal lengths, bias
        node = next(nodes)
        weight, *bias = (stored[name] for name in node.input[1:])
        weight = weight.T if node.op_type == "MatMul" else weight
        if layer.bias is not None:  # no batch norm follows it
            layer.load_state_dict({"weight": weight, "bias": bias[0]})
        else:  # rows of length 1, for which the learning rate is set
            lengths = weight.flatten(1).norm(dim=1) + 1e-9
            layer.weight.copy_((weight.flatten(1) / lengths[:, None]).view(weight.shape))

    def load_norm(layer: nn.BatchNorm2d | nn.BatchNorm1d, inputs: tuple[Tensor]) -> None:
        if bias:
            gain, shift = lengths, bias[0]
        else:
            gamma, beta, mean, variance = (stored[name] for name in next(nodes).input[1:])
            gain = gamma / (variance + layer.eps).sqrt()
            gain, shift = gain * lengths, beta - gain * mean
        layer.running_var, layer.running_mean = torch.var_mean(inputs[0].transpose(0, 1).flatten(1), dim=1)
        layer.weight.copy_(gain * (layer.running_var + layer.eps).sqrt())
        layer.bias.copy_(shift + gain * layer.running_mean)

    # The exported layers are listed in the order in which they run, so each is loaded just before it runs.
    loaders = {
        nn.Conv2d: load_weights,
        nn.Linear: load_weights,
        nn.BatchNorm2d: load_norm,
        nn.BatchNorm1d: load_norm,
    }
    with ExitStack() as hooks:
        for layer in net.modules():
            if load := loaders.get(type(layer)):
                hooks.enter_context(layer.register_forward_pre_hook(load))
        net.eval()(pictures)
    net.train()


def finder_losses(output: Tensor, answer: Tensor) -> dict[str, Tensor]:
    here, counted = answer[:, 0] == 1, answer[:, 0] != IGNORED
    ranks = here.sum().clamp(min=1)
    missed = functional.binary_cross_entropy_with_logits(output[:, 0], here.float(), reduction="none")
    off = functional.smooth_l1_loss(output[:, 1:], answer[:, 1:], reduction="none", beta=0.1)
    off = (off * torch.tensor([1, 1, 1, 1, 2]).view(1, 5, 1, 1)).sum(1)
    return {"here": (missed * counted * (1 + here)).sum() / ranks, "place": (off * here).sum() / ranks}


def classifier_losses(output: Tensor, answer: Tensor) -> dict[str, Tensor]:
    whole, sign, suit, place = output.split([1, len(SIGNS), len(SUITS), 4], dim=1)
    counted, placed = answer[:, 0] != IGNORED, answer[:, 2] != IGNORED
    return {
        "whole": functional.binary_cross_entropy_with_logits(whole[counted, 0], answer[counted, 0]),
        "sign": functional.cross_entropy(sign, answer[:, 1].long(), ignore_index=IGNORED),
        "suit": 0.6 * functional.cross_entropy(suit, answer[:, 2].long(), ignore_index=IGNORED),
        "place": 4 * functional.smooth_l1_loss(place[placed], answer[placed, 3:], beta=0.05),
    }
