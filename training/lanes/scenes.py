"""A lane of the mat as the layout net sees it, composed at random, with the answer that it should give."""

import cmath
import math
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from dealer.mat import geometry, layout
from dealer.mat.geometry import CARD_HEIGHT, CARD_WIDTH, HEIGHT, LANE
from dealer.mat.layout import CELL, CELLS, REACH, Plane, are_stacked
from dealer.sim import arms
from dealer.vision.frame_type import Frame
from training.lanes.props import SCALE, Props, sheet

UNKNOWN = float("nan")  # an answer that is not marked
_SIZE = layout.WIDTH * SCALE, layout.LENGTH * SCALE
_ORIGIN = complex(-layout.WIDTH / 2, layout.TOP)
_POINTS = _ORIGIN + np.arange(layout.WIDTH) + 0.5 + 1j * (np.arange(layout.LENGTH)[:, None] + 0.5)
_TOUCHING, _CLEAR = 1.5, 7  # mm from an arm to a card; between the two, either answer will do
_HIDDEN, _SHOWING = 25, 55  # square mm of a card that peep from under the end of another; likewise
_END_HIDDEN, _END_SHOWING = 0.15, 0.4  # and between these shares of a card's end


class Laid(NamedTuple):
    middle: complex
    turn: float
    size: tuple[float, float]
    face_down: bool

    def at(self, local: complex) -> complex:
        return self.middle + local * cmath.rect(1, self.turn)

    def squared(self) -> "Laid":
        """The same card, taken to be turned by at most an eighth of a circle."""
        quarters = round(self.turn / (math.pi / 2))
        return self._replace(
            turn=self.turn - quarters * math.pi / 2, size=self.size[:: (-1) ** (quarters % 2)]
        )

    def area(self) -> Frame:
        """Which of the net's pixels it covers."""
        width, height = self.size
        corners = [
            self.at(complex(x * width, y * height) / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        points = np.array([(z.real, z.imag) for z in np.array(corners) - _ORIGIN - 0.5 - 0.5j])
        area = np.zeros(_POINTS.shape, np.uint8)
        return cv2.fillConvexPoly(area, (points * 16).astype(np.int32), 1, shift=4).view(bool)


class _Marked(NamedTuple):
    card: Laid
    ends: list[bool | None]  # whether the far and the near end show
    beneath: list[list[float]]  # for each end, whether another card peeps out there, and whether face down


def example(props: Props) -> tuple[Frame, Frame]:
    """The picture, and the net's planes, in which chances are 0 or 1.

    One more plane follows, which marks where a card peeps from under another. It is of no use in play, but
    without it the net hardly learns to notice such cards.
    """
    rng = props.rng
    scene, small = _bare_mat(props), rng.random() < 0.17
    size, back = _card_size(small, rng), props.back(small)
    cards = [card for lane in (-LANE, LANE, 0) for card in _hand(lane, size, rng)]
    if rng.random() < 0.15:  # the pack, or cards that were set aside
        middle = complex(rng.uniform(-70, 70), HEIGHT / 2 + rng.choice((-1, 1)) * rng.uniform(140, 175))
        cards.append(Laid(middle, rng.uniform(0, 3), size, True))
    edge = rng.triangular(0.1, 0.55, 0.25), complex(rng.gauss(0, 0.3), rng.gauss(0, 0.3)) * (1 + 2 * small)
    for card in cards:
        _lay_card(scene, back if card.face_down else props.face(small), card, edge, rng)
    hidden = _add_counters(scene, cards, props)
    arm = np.zeros(_POINTS.shape, bool)
    for _ in range(rng.choices((0, 1, 2), (58, 38, 4))[0]):
        arm |= _add_arm(scene, cards, size, back, props)
    if rng.random() < 0.2:
        _cast_shadow(scene, props.arm(), _reaching(_anywhere(rng), rng.uniform(0, 6.3), 1.2), rng)
    picture = _photographed(scene, rng)
    if rng.random() < 0.2:  # the frame ends near the lane
        lean = cmath.rect(1, rng.gauss(0, 0.12))
        way, reach = rng.choice(((1, 46), (-1, 46), (1j, 82), (-1j, 82)))
        beyond = ((_POINTS - HEIGHT / 2 * 1j) / (way * lean)).real > reach + rng.uniform(0, 40)
        picture[beyond], hidden, arm = 0, hidden | beyond, arm & ~beyond
    return picture, _answer(cards, hidden, arm)


def _anywhere(rng: Random) -> complex:
    return complex(rng.uniform(-70, 70), rng.uniform(-10, HEIGHT + 10))


def _bare_mat(props: Props) -> Frame:
    """The lane on its sheet, which a lens or a fold has shifted a little, and maybe a sheet beside it."""
    rng = props.rng
    scene = cv2.resize(props.table(), _SIZE)
    ink, white = rng.choice((1, rng.uniform(0.4, 1))) * rng.uniform(0.75, 1), rng.uniform(225, 252)
    colours = np.eye(3) if rng.random() < 0.55 else np.array([[0.114, 0.587, 0.299]] * 3)
    printing = np.column_stack([colours * ink * white / 255, [white * (1 - ink)] * 3])
    middle = complex(LANE * rng.choice((-1, 0, 1)) + rng.gauss(0, 1), HEIGHT / 2 + rng.gauss(0, 1))
    beside = -math.copysign(geometry.WIDTH + rng.uniform(-4, 20), middle.real) + 1j * rng.gauss(0, 10)
    above = 1j * rng.choice((-1, 1)) * (HEIGHT + rng.uniform(0, 20)) + rng.gauss(0, 60)
    for shift in [beside] * (rng.random() < 0.5) + [above] * (rng.random() < 0.12) + [0]:
        paper = sheet(rng.choice(list(geometry.SHEETS)))
        matrix = _placing(
            paper, middle + shift, rng.gauss(0, 0.007), rng.gauss(1, 0.006), rng.gauss(1, 0.006)
        )
        flags = {"borderMode": cv2.BORDER_TRANSPARENT}
        cv2.warpAffine(cv2.transform(paper, printing), matrix, _SIZE, scene, **flags)
    return scene


def _card_size(small: bool, rng: Random) -> tuple[float, float]:
    """Poker, bridge and patience cards, on a mat that may have been printed too small."""
    western = rng.choices(((CARD_WIDTH, CARD_HEIGHT), (57.5, 88.9), (59, 92), (45, 66)), (60, 22, 14, 4))[0]
    width, height = (33, 54) if small else western
    scale = rng.uniform(0.97, 1.04) if rng.random() < 0.8 else rng.uniform(1, 1.16)
    return width * scale, height * scale


def _hand(lane: float, size: tuple[float, float], rng: Random) -> list[Laid]:
    """A lane's cards, from the bottom up."""
    count = rng.choices(range(6), (8, 14, 28, 37, 11, 2) if lane == 0 else (35, 15, 25, 25, 0, 0))[0]
    care, step = rng.choice((0.4, 1, 1, 2)), geometry.step_for(size[1])
    step *= rng.uniform(0.9, 1.1) if rng.random() < 0.6 else rng.uniform(0.55, 1.5)
    step = min(step, (210 - size[1]) / max(1, count - 1))
    y, down = geometry.card_middle(0, size[1]) + rng.gauss(0, 3 * care), rng.choice((0, 0.2, 0.5, 0.9))
    y -= max(0, y + step * (count - 1) - 215 + size[1] / 2)
    cards, second_down = [], rng.random() < 0.4
    for nth in range(count):
        middle = complex(lane + rng.gauss(0, 4.5 * care), y + nth * step + rng.gauss(0, 2 * care))
        turn = rng.gauss(0, 0.07 * care) if rng.random() < 0.985 else rng.uniform(0, math.pi)
        face_down = (nth == 1 and second_down) or rng.random() < down
        if nth >= count - 1 or rng.random() > 0.17:  # or else it has been lifted out
            cards.append(Laid(middle, turn, size, face_down))
        if cards and rng.random() < 0.17:  # two came together
            aside = cmath.rect(rng.triangular(3, 20, 6), rng.uniform(0, 6.3))
            cards.append(cards[-1]._replace(middle=cards[-1].middle + aside, turn=turn + rng.gauss(0, 0.06)))
    if len(cards) > 1 and rng.random() < 0.3:
        _crowd(cards, rng)
    if size[0] < 40 and rng.random() < 0.2:  # small cards also fit side by side
        beside = [card._replace(middle=card.middle + 18) for card in cards[: rng.randint(1, 2)]]
        cards = [card._replace(middle=card.middle - 18) for card in cards] + beside
    if rng.random() < 0.15:  # a card that was put back lies on top
        rng.shuffle(cards)
    if rng.random() < 0.4:  # a player across the mat lays them from the other end
        cards.reverse()
    return cards


def _crowd(cards: list[Laid], rng: Random) -> None:
    """Moves one card close to the one before it, over or under it, as when a held card is put back."""
    nth = rng.randrange(1, len(cards))
    before, card = cards[nth - 1 : nth + 1]
    middle = complex(card.middle.real, before.middle.imag + rng.triangular(6, 24, 11))
    face_down = before.face_down if rng.random() < 0.7 else card.face_down  # the hardest to tell apart
    cards[nth - 1 : nth + 1] = rng.sample([before, card._replace(middle=middle, face_down=face_down)], 2)


def _placing(prop: Frame, middle: complex, turn: float, across: float, along: float) -> Frame:
    """The matrix that takes a prop's middle to a point of the lane, stretched and then turned."""
    height, width = prop.shape[:2]
    right, down = cmath.rect(across, turn), cmath.rect(along, turn) * 1j
    shift = (middle - _ORIGIN) * SCALE - 0.5 - 0.5j - right * (width - 1) / 2 - down * (height - 1) / 2
    return np.array([[right.real, down.real, shift.real], [right.imag, down.imag, shift.imag]])


def _reaching(fingertip: complex, turn: float, scale: float) -> Frame:
    """The matrix that takes an arm's foremost finger to a point of the lane."""
    right = cmath.rect(scale, turn)
    shift = (fingertip - _ORIGIN - right * arms.FINGERTIP) * SCALE
    return np.array([[right.real, -right.imag, shift.real], [right.imag, right.real, shift.imag]])


def _paste(scene: Frame, prop: Frame, matrix: Frame, shade: float = 0, offset: complex = 0j) -> Frame:
    """Lay a prop on the scene, with a thin shadow round it. Gives the net's pixels that it covers."""
    covered = np.zeros(_POINTS.shape, bool)
    corners = geometry.rectangle(0, 0, *prop.shape[1::-1]) @ matrix[:, :2].T + matrix[:, 2]
    left, top = (corners.min(axis=0) - 6).clip(0, _SIZE).astype(int) // SCALE * SCALE
    right, bottom = (corners.max(axis=0) + 6).clip(0, _SIZE).astype(int) // SCALE * SCALE
    if left < right and top < bottom:
        warped = cv2.warpAffine(prop, matrix - [[0, 0, left], [0, 0, top]], (right - left, bottom - top))
        alpha = cv2.extractChannel(warped, 3)
        shift = np.array([[1, 0, offset.real * SCALE], [0, 1, offset.imag * SCALE]])
        shadow = cv2.blur(cv2.warpAffine(alpha, shift, alpha.shape[::-1]), (3, 3))
        clear = cv2.multiply(255 - alpha, 255 - cv2.convertScaleAbs(shadow, alpha=shade), scale=1 / 255)
        under = scene[top:bottom, left:right]
        lit = cv2.multiply(under, cv2.cvtColor(clear, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        under[:] = cv2.add(lit, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))
        covered[top // SCALE : bottom // SCALE, left // SCALE : right // SCALE] = (
            alpha[::SCALE, ::SCALE] > 127
        )
    return covered


def _lay_card(scene: Frame, prop: Frame, card: Laid, edge: tuple[float, complex], rng: Random) -> Frame:
    across, along = (side * SCALE / pixels for side, pixels in zip(card.size, prop.shape[1::-1], strict=True))
    turn, (shade, offset) = card.turn + rng.choice((0, math.pi)), edge
    matrix = _placing(prop, card.middle, turn, across, along)
    return _paste(scene, prop, matrix, shade * rng.uniform(0.7, 1.3), offset * rng.uniform(0.3, 2))


def _add_counters(scene: Frame, cards: list[Laid], props: Props) -> Frame:
    """Singly and in heaps: in the margins, on the cards and on the bare lane."""
    rng, covered = props.rng, np.zeros(_POINTS.shape, bool)
    for _ in range(rng.choice((0, 0, 0, 1, 1, 2, 3))):
        counter, kind = props.counter(), rng.random()
        middle = complex(rng.uniform(-45, 45), rng.choice((12, 12, HEIGHT - 12)) + rng.gauss(0, 8))
        if kind < 0.45 and cards:
            card = rng.choice(cards[-4:])
            middle = card.at(
                complex(rng.uniform(-0.5, 0.5) * card.size[0], rng.uniform(-0.5, 0.2) * card.size[1])
            )
        elif kind < 0.65:
            middle = _anywhere(rng)
        for n in range(rng.choice((1, 1, 1, 2, 3, 8 if kind > 0.45 else 2))):
            at = middle + complex(rng.gauss(0, 8), rng.gauss(0, 6)) * math.sqrt(n)
            counter = counter if rng.random() < 0.7 else props.counter()
            matrix = _placing(counter, at, rng.uniform(0, 6.3), 1, 1)
            covered |= _paste(scene, counter, matrix, rng.uniform(0.2, 0.6), cmath.rect(rng.random(), n))
    return covered


def _add_arm(scene: Frame, cards: list[Laid], size: tuple[float, float], back: Frame, props: Props) -> Frame:
    """An arm that touches a card, holds one, passes over the lane or rests beside it."""
    rng, kind, arm = props.rng, props.rng.random(), props.arm()
    turn = rng.choice((0, math.pi)) + rng.gauss(0, 0.5) if rng.random() < 0.7 else rng.uniform(0, 6.3)
    outwards, fingertip = cmath.rect(1, turn) * 1j, _anywhere(rng)
    if kind < 0.35 and cards:
        card = rng.choice(cards[-3:])
        way = outwards * cmath.rect(1, rng.gauss(0, 0.4) - card.turn)
        to_edge = 0.5 / max(abs(way.real) / card.size[0], abs(way.imag) / card.size[1])
        fingertip = card.at(way * (to_edge + rng.uniform(-18, 14)))
    elif kind < 0.5 or kind > 0.9:
        fingertip = complex(
            rng.uniform(-50, 50), HEIGHT / 2 + math.copysign(rng.uniform(70, 120), outwards.imag)
        )
    matrix = _reaching(fingertip, turn, rng.uniform(0.95, 1.35))
    if rng.random() < 0.6:
        lifted = matrix + np.array([[0, 0, rng.gauss(0, 18)], [0, 0, rng.gauss(0, 18)]])
        _cast_shadow(scene, arm, lifted, rng)
    if kind < 0.75:
        return _paste(scene, arm, matrix)
    nearer = rng.uniform(1, 1.25)
    tilted = (
        size[0] * nearer * rng.choice((1, 1, rng.uniform(0.4, 1))),
        size[1] * nearer * rng.choice((1, rng.uniform(0.45, 1))),
    )
    held = Laid(
        fingertip - outwards * tilted[1] * rng.uniform(-0.1, 0.45), turn + rng.gauss(0, 0.3), tilted, False
    )
    prop = back if rng.random() < 0.3 else props.face(size[0] < 40)
    prop = cv2.multiply(prop, (*[rng.uniform(0.65, 1.1)] * 3, 1))
    layers = [lambda: _lay_card(scene, prop, held, (0.3, 0.5j), rng), lambda: _paste(scene, arm, matrix)]
    first, second = layers if rng.random() < 0.7 else layers[::-1]  # the fingers may be behind the card
    return first() | second()


def _cast_shadow(scene: Frame, arm: Frame, matrix: Frame, rng: Random) -> None:
    shape = cv2.warpAffine(cv2.extractChannel(arm, 3), matrix / 4, (_SIZE[0] // 4, _SIZE[1] // 4))
    shape = cv2.convertScaleAbs(
        cv2.GaussianBlur(shape, (0, 0), rng.uniform(0.5, 5)), alpha=rng.uniform(0.1, 0.5)
    )
    cv2.multiply(scene, cv2.cvtColor(cv2.resize(255 - shape, _SIZE), cv2.COLOR_GRAY2BGR), scene, 1 / 255)


def _photographed(scene: Frame, rng: Random) -> Frame:
    """Through a cheap lens and sensor under an uneven lamp, and brought down to the net's scale."""
    blur = rng.uniform(0.3, 0.9) if rng.random() < 0.7 else rng.uniform(0.9, 2.2)
    scene = cv2.GaussianBlur(scene, (0, 0), blur, sigmaY=blur * rng.uniform(0.8, 1.4))
    if rng.random() < 0.5:
        amount = rng.uniform(0.2, 0.9)
        scene = cv2.addWeighted(scene, 1 + amount, cv2.blur(scene, (3, 3)), -amount, 0)
    light = cv2.resize(scene, _POINTS.shape[::-1], interpolation=cv2.INTER_AREA).astype(np.float32)
    points = _POINTS[::2, ::2]
    across = ((points - _anywhere(rng)) * cmath.rect(1, rng.uniform(0, 6.3))).real
    lamp = 1 + across * rng.uniform(0, 0.0015)
    if rng.random() < 0.3:
        lamp *= 1 - rng.uniform(0.05, 0.25) * (1 + np.tanh(across / rng.uniform(1, 15)))
    if rng.random() < 0.15:  # mains flicker
        lamp *= 1 + rng.uniform(0, 0.2) * np.sin(across / rng.uniform(8, 30))
    glare = np.exp(-((abs(points - _anywhere(rng)) / rng.uniform(15, 80)) ** 2)) * rng.choice((0, 0, 100))
    lamp, glare = (
        cv2.resize(part.astype(np.float32), light.shape[1::-1]) for part in (lamp, glare * rng.random())
    )
    vivid, cast = rng.uniform(0.6, 1.2), rng.choice((0.03, 0.1, 0.25))
    gain = rng.uniform(0.7, 1.05) if rng.random() < 0.65 else rng.uniform(0.25, 1.25)
    tint = np.exp([rng.uniform(-cast, cast) * strength for strength in (1.3, 0.4, 1)]) * gain
    colours = (vivid * np.eye(3) + (1 - vivid) * np.array([0.114, 0.587, 0.299])) * tint[:, None]
    light = cv2.transform(light * cv2.merge([lamp] * 3) + cv2.merge([glare] * 3), colours)
    noise = np.empty_like(light)
    cv2.randn(noise.reshape(len(noise), -1), 0, rng.choice((0.5, 1.5, 4)) * rng.random())
    picture = cv2.add(light, noise, dtype=cv2.CV_8U)
    if rng.random() < 0.4:
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(75, 97)])[1]
        picture = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    return picture


def _answer(cards: list[Laid], hidden: Frame, arm: Frame) -> Frame:
    """`hidden` has the pixels that counters cover, or that lie outside the frame."""
    from_arm = cv2.distanceTransform((~arm).view(np.uint8), cv2.DIST_L2, 3)
    in_hand, nearly_in_hand, under_cards = arm.copy(), arm.copy(), np.zeros_like(arm)
    peeping = np.zeros_like(arm)
    marked: list[_Marked] = []
    for card in map(Laid.squared, reversed(cards)):
        area = card.area()
        showing = area & ~hidden & ~under_cards
        shown, gap = np.count_nonzero(showing), from_arm[showing].min(initial=math.inf)
        if gap < _CLEAR:
            nearly_in_hand |= showing
            in_hand |= showing & (gap < _TOUCHING)
        upper = next((m for m in marked if are_stacked(m.card.middle, card.middle, card.size[0])), None)
        if not upper:
            ends = [_shows_end(card, side, under_cards, hidden) for side in (-1, 1)]
            marked.append(_Marked(card, [None, None] if gap < _TOUCHING else ends, [[0, UNKNOWN]] * 2))
        elif shown >= _HIDDEN:
            peeping |= showing
            upper.beneath[:] = [_peeps_out(card, upper.card, side, showing) for side in (-1, 1)]
        under_cards |= area
    surely, maybe, peeps = (
        cv2.resize(mask.astype(np.float32), CELLS.shape[::-1], interpolation=cv2.INTER_AREA)
        for mask in (in_hand, nearly_in_hand, peeping)
    )
    first = np.where(surely > 0.4, 1, np.where(maybe > 0.05, UNKNOWN, 0))
    return np.concatenate(
        [first[None], _ends(marked, 0), _ends(marked, 1), (3 * peeps[None]).clip(0, 1)], dtype=np.float32
    )


def _shows_end(card: Laid, side: int, under_cards: Frame, hidden: Frame) -> bool | None:
    """Whether the far (-1) or near (1) end of a card shows. None if either answer will do."""
    width, height = card.size
    points = card.at(np.linspace(-0.48, 0.48, 20) * width + side * (height / 2 - 1.5) * 1j) - _ORIGIN
    inside = (
        (points.real >= 0) & (points.real < layout.WIDTH) & (points.imag >= 0) & (points.imag < layout.LENGTH)
    )
    at = points.imag[inside].astype(int), points.real[inside].astype(int)
    if np.count_nonzero(~under_cards[at]) < _END_HIDDEN * len(points):
        return False
    return np.count_nonzero(~under_cards[at] & ~hidden[at]) >= _END_SHOWING * len(points) or None


def _peeps_out(card: Laid, upper: Laid, side: int, showing: Frame) -> list[float]:
    """Whether a card shows at the far (-1) or near (1) end of one that lies on it, and is face down."""
    along = ((_POINTS[showing] - upper.middle) * cmath.rect(side, -upper.turn)).imag
    shown = np.count_nonzero(along > upper.size[1] / 2 - 14)
    return [1, card.face_down] if shown >= _SHOWING else [UNKNOWN if shown >= _HIDDEN else 0, UNKNOWN]


def _ends(marked: list[_Marked], near: int) -> Frame:
    """The planes of the far or the near ends."""
    planes = np.full((len(Plane), *CELLS.shape), UNKNOWN)
    planes[Plane.END, abs(CELLS.real) < LANE / 2 + REACH] = 0
    nearest = np.full(CELLS.shape, REACH + CELL / 2)
    for card, ends, beneath in sorted(marked, key=lambda marked: bool(marked.ends[near])):
        steps = card.at(1j * card.size[1] * (near - 0.5)) - CELLS
        mine = abs(steps) < nearest
        if ends[near] is None:
            planes[Plane.END, mine] = UNKNOWN
        elif ends[near]:
            nearest[mine], steps = abs(steps[mine]), steps[mine]
            # Cells at the rim answer in part, so that the votes add up to the same wherever the end lies.
            planes[Plane.END, mine] = (0.5 + (REACH - abs(steps)) / CELL).clip(0, 1)
            planes[Plane.FACE_DOWN : Plane.RIGHT, mine] = np.array([card.face_down, *beneath[near]])[:, None]
            planes[Plane.RIGHT : Plane.TURN, mine] = steps.real / CELL, steps.imag / CELL
            sizes = np.log(np.divide(card.size, (CARD_WIDTH, CARD_HEIGHT)))
            planes[Plane.TURN :, mine] = np.array([card.turn, *sizes])[:, None]
    return planes
