"""How the reader does on photographs, as they are and then spoilt: answers should turn unsure, not wrong."""

from collections import Counter, defaultdict
from functools import partial

import cv2
import numpy as np

from benchmarks.reading_photos import Photo, cards_in, from_command_line, marks
from dealer.vision.frame import Frame
from dealer.vision.pictures import load_picture
from dealer.vision.reader import Reader


def blurred(share: float, frame: Frame, rng: np.random.Generator) -> Frame:
    return cv2.GaussianBlur(frame, (0, 0), share * max(frame.shape))


def shaken(share: float, frame: Frame, rng: np.random.Generator) -> Frame:
    side = round(share * max(frame.shape)) | 1
    streak = np.zeros((side, side), np.float32)
    streak[side // 2] = 1
    turn = cv2.getRotationMatrix2D((side // 2, side // 2), rng.uniform(0, 180), 1)
    streak = cv2.warpAffine(streak, turn, (side, side))
    return cv2.filter2D(frame, -1, streak / streak.sum())


def noisy(levels: float, frame: Frame, rng: np.random.Generator) -> Frame:
    return cv2.add(frame, rng.standard_normal(frame.shape, np.float32) * levels, dtype=cv2.CV_8U)


def darkened(light: float, frame: Frame, rng: np.random.Generator) -> Frame:
    return noisy(2, cv2.convertScaleAbs(frame, alpha=light), rng)


def glared(strength: float, frame: Frame, rng: np.random.Generator) -> Frame:
    """A patch of white. From a strength of 1, its middle is burnt out."""
    y, x = (np.linspace(0, 1, side, dtype=np.float32) - rng.uniform(0.25, 0.75) for side in frame.shape[:2])
    glare = np.minimum(strength * np.outer(np.exp(-((y / 0.3) ** 2)), np.exp(-((x / 0.3) ** 2))), 1)
    return (frame + (255 - frame) * glare[..., None]).astype(np.uint8)


def rotated(frame: Frame, rng: np.random.Generator) -> Frame:
    height, width = frame.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 360), 1)
    size = np.abs(turn[:, :2]) @ (width, height)
    turn[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(frame, turn, size.astype(int).tolist())


def shrunk(scale: float, frame: Frame, rng: np.random.Generator) -> Frame:
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


SPOILERS = {
    **{f"blurred, sigma {s:.1%} of the long side": partial(blurred, s) for s in (0.002, 0.005, 0.01)},
    **{f"shaken by {s:.1%} of the long side": partial(shaken, s) for s in (0.01, 0.025)},
    **{f"darkened to {light:.0%}": partial(darkened, light) for light in (0.25, 0.1, 0.04)},
    **{f"glare of strength {s}": partial(glared, s) for s in (0.8, 1.5, 3)},
    **{f"noise, sigma {levels}": partial(noisy, levels) for levels in (15, 40, 80)},
    "rotated at random": rotated,
    **{f"shrunk to {scale:.0%}": partial(shrunk, scale) for scale in (0.5, 0.25, 0.15)},
}


def report(name: str, total: Counter[str]) -> None:
    ranks = f"{total['right']:3}/{total['cards']:<3} right {total['wrong']:2} wrong"
    suits = f"{total['suit_right']:3}/{total['suited']:<3} right {total['suit_wrong']:2} wrong"
    print(f"{name:40} ranks {ranks}   suits {suits}", flush=True)


def as_they_are(photos: list[Photo], reader: Reader) -> None:
    totals = defaultdict(Counter)
    for photo in photos:
        result = marks(photo.cards, cards_in(load_picture(photo.path), photo, reader))
        totals[photo.group].update(result)
        totals[f"pictures in {photo.path.parent.name}"].update(result)
    for name, total in sorted(totals.items()):
        report(name, total)


def main() -> None:
    cv2.setNumThreads(1)
    photos, reader = from_command_line(__doc__), Reader()
    as_they_are(photos, reader)
    print("\nThe pictures of one card or none, spoilt:")
    for name, spoil in SPOILERS.items():
        total, rng = Counter(), np.random.default_rng(0)
        for photo in (photo for photo in photos if len(photo.cards) < 2):
            total.update(marks(photo.cards, cards_in(spoil(load_picture(photo.path), rng), photo, reader)))
        report(name, total)


if __name__ == "__main__":
    main()
