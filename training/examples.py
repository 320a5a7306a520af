"""One picture for a net, with its right answer."""

import cmath
import math
from random import Random

import numpy as np

from dealer.cards import SUITS
from dealer.vision.frame import Frame
from dealer.vision.index import FINDABLE, SIGNS, STRIDE, Place, cut, for_classifier, for_finder
from training.camera import photograph
from training.faces import HEIGHT
from training.scenes import Scene, Shown, Stock, any_pose

SCENE = 96
IGNORED = -1
_CELLS = np.arange(SCENE // STRIDE) * STRIDE
_CENTRES = _CELLS[None, :] + 1j * _CELLS[:, None]
_USUAL = Place(22 + 32j, 36j)  # stands in for the index that a back lacks


def for_the_finder(stock: Stock) -> tuple[Frame, Frame]:
    """The answer for each cell: is a rank here (or IGNORED), the way to it, its direction, its log size."""
    rng = stock.rng
    scene, size = Scene(SCENE, stock), _log_uniform(FINDABLE[0] * 0.9, FINDABLE[1] * 1.1, rng)
    if rng.random() < 0.08:  # close up, so that big pips and court art are no index either
        size *= rng.uniform(1.5, 3)
    for turn in range(rng.choice((0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4))):
        face = rng.choice(stock.faces) if turn else stock.next_face()
        place = rng.choice(face.corners).place if face.corners else _USUAL
        pose = any_pose(place.down, size * rng.uniform(0.88, 1.12), rng)
        anchor = place.rank if rng.random() < 0.85 else complex(120, rng.uniform(0, HEIGHT))
        scene.lay(face, pose.putting(anchor, scene.anywhere(4)))
    if scene.shown and rng.random() < 0.2:
        scene.lay_beside(scene.shown[-1].place, pose)
    if scene.shown and rng.random() < 0.12:
        scene.finger(rng.choice(scene.shown).place)
    return for_finder(photograph(scene.picture, min(size, 16), rng)), _cells(scene.shown)


def _cells(shown: list[Shown]) -> Frame:
    answer = np.zeros((6, *_CENTRES.shape), np.float32)
    for index in shown:
        place = index.place
        way = (place.rank - _CENTRES) / STRIDE
        if (
            not index.real
            or index.rank_hidden > 0.6
            or not FINDABLE[0] * 0.6 < place.size < FINDABLE[1] * 1.5
        ):
            continue
        answer[0][(abs(way) < 1.2) & (answer[0] == 0)] = IGNORED
        if (
            index.rank_hidden < 0.2
            and index.pip_hidden < 0.7
            and 0.85 * FINDABLE[0] < place.size < 1.15 * FINDABLE[1]
        ):
            near, direction = abs(way) < 0.8, place.down / place.size
            answer[0][near] = 1
            answer[1][near], answer[2][near] = way.real[near], way.imag[near]
            answer[3:, near] = [[direction.real], [direction.imag], [math.log(place.size / STRIDE)]]
    return answer


def for_the_classifier(stock: Stock) -> tuple[Frame, Frame]:
    """The answer: is it a whole index, its sign, its suit (each may be IGNORED), and its true place."""
    rng = stock.rng
    size = _log_uniform(7, 16, rng) if rng.random() < 0.3 else rng.uniform(16, 36)
    scene = Scene(round(size * 3.4), stock)
    if rng.random() < 0.16:
        place, index = _near_miss(scene, size)
    else:
        index = _one_index(scene, size)
        place = _as_found(index.place, rng) if index else Place(scene.anywhere(size), size * 1j)
    crop = for_classifier(cut(photograph(scene.picture, size, rng), place))
    return crop, np.array(_verdict(index, place), np.float32)


def _one_index(scene: Scene, size: float) -> Shown | None:
    rng, face = scene.rng, scene.stock.next_face()
    which = rng.randrange(len(face.corners)) if face.corners else None
    place = _USUAL if which is None else face.corners[which].place
    at = scene.anywhere(size * (0.45 if rng.random() < 0.12 else 1.45))
    pose = any_pose(place.down, size, rng).putting(place.at(0.35j), at)
    if rng.random() < 0.15:  # on a pile
        aside = complex(rng.gauss(0, 0.6), rng.gauss(0, 0.6)) * size
        scene.lay(
            rng.choice(scene.stock.faces), pose.turned(rng.gauss(0, 0.1)).putting(place.rank, at + aside)
        )
    laid = scene.lay(face, pose)
    if which is None:
        return None
    kind = rng.random()
    if kind < 0.12:
        scene.lay_beside(laid[which].place, pose if which < len(laid) / 2 else pose.turned(math.pi))
    elif kind < 0.2:
        scene.finger(laid[which].place)
    return laid[which]


def _near_miss(scene: Scene, size: float) -> tuple[Place, None]:
    """An index the wrong way round, a pip or art taken for a rank, or the bare table."""
    rng, kind = scene.rng, scene.rng.random()
    if kind < 0.35 and (index := _one_index(scene, size)):
        turn = cmath.rect(rng.uniform(0.8, 1.3), rng.choice((math.pi, rng.uniform(0.9, 2 * math.pi - 0.9))))
        start = rng.choice((index.place.rank, index.place.rank, index.place.pip))
        return Place(start, index.place.down * turn), None
    middle = scene.side / 2 * (1 + 1j)
    if kind < 0.82:
        pose = any_pose(1j * rng.uniform(22, 90), size, rng)
        spot = complex(rng.uniform(55, 170), rng.uniform(20, HEIGHT - 20))
        scene.lay(rng.choice(scene.stock.faces), pose.putting(spot, middle))
    down = cmath.rect(size, rng.uniform(0, 2 * math.pi))
    if 0.35 < kind < 0.6:
        down = pose.down / abs(pose.down) * size * rng.choice((1, -1))
    return Place(middle - down * 0.35, down), None


def _as_found(place: Place, rng: Random) -> Place:
    error = rng.choice((0.03, 0.06, 0.09, 0.13))
    shift = complex(rng.gauss(0, error), rng.gauss(0, error))
    stretch = cmath.exp(complex(rng.gauss(0, error * 1.2), rng.gauss(0, error * 1.4)))
    return Place(place.at(shift), place.down * stretch)


def _verdict(index: Shown | None, place: Place) -> list[float]:
    if index is None or not index.real:
        return [0, IGNORED, IGNORED, 0, 0, 0, 0]
    # Half an 8 is a 3, and half a 10 an ace: a rank that is partly hidden must not be read.
    if index.rank_hidden > 0.2 or index.pip_hidden > 0.9:
        whole = 0
    else:
        whole = 1 if index.rank_hidden < 0.09 and index.pip_hidden < 0.65 else IGNORED
    sign = SIGNS.index(index.face.sign) if index.rank_hidden < 0.6 else IGNORED
    suit = SUITS.index(index.face.suit) if index.pip_hidden < 0.95 else IGNORED
    rank, pip = place.local(index.place.rank), place.local(index.place.pip) - 1j
    return [whole, sign, suit, rank.real, rank.imag, pip.real, pip.imag]


def _log_uniform(low: float, high: float, rng: Random) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))
