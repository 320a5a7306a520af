"""The webcam's picture in half blocks: coarse, but enough to aim by."""

import cv2
from rich.color import Color
from rich.style import Style

from dealer.displays.terminal.lines import Line
from dealer.vision.frame import Frame

_DARK_TO_LIGHT = " .:-=+*#%@"


def picture_lines(frame: Frame, width: int, height: int, coloured: bool) -> list[Line]:
    """Mirrored, so that a card moves the way the hand does."""
    scale = min(width / frame.shape[1], 2 * height / frame.shape[0])
    columns, rows = max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale / 2))
    stride = max(1, int(1 / scale) // 4)  # averaging every pixel would cost more than all the rest
    small = cv2.resize(frame[::stride, ::stride], (columns, 2 * rows), interpolation=cv2.INTER_AREA)
    pixels = small[:, ::-1, ::-1].tolist()
    cell = _half_block if coloured else _shade
    return [Line.assemble(*map(cell, pixels[row], pixels[row + 1])) for row in range(0, 2 * rows, 2)]


def _half_block(top: list[int], bottom: list[int]) -> tuple[str, Style]:
    return "▀", Style.from_color(Color.from_rgb(*top), Color.from_rgb(*bottom))


def _shade(top: list[int], bottom: list[int]) -> tuple[str, Style]:
    return _DARK_TO_LIGHT[(sum(top) + sum(bottom)) * len(_DARK_TO_LIGHT) // (6 * 256)], Style.null()
