"""Learning a pack live: asks for each design in turn, and takes its picture once it is held still."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from dealer.text import Text, say
from dealer.vision.frame_type import Frame
from dealer.vision.packs.learning import (
    CONTENTS,
    cut_out,
    design_of,
    lookalikes,
    missing_designs,
    sharpness,
    with_designs,
)
from dealer.vision.packs.outline import find_card
from dealer.vision.packs.pack import PICTURE_SIZE, Design, LearntPack, PackKind
from dealer.vision.packs.pose import Levels, Pose, corners_of, length_of

STILL_SECONDS = 0.6
_STILL = 0.05  # of the card's length: how far a held card may drift
_HELD_UP = 0.35  # of the frame's height: anything this long is a card, even if it was there from the start
_PART = 0.5  # of the last card's length: against a dark ground, a shape in the print can pass for a card
_SAME_CARD = 0.85  # the likeness of two pictures of one card
_LIT = 15  # a camera's first frames are darker than this


class Lesson:
    """For one thread. `save` is called with the pack after every card, so stopping loses nothing."""

    def __init__(self, pack: LearntPack, save: Callable[[LearntPack], None], redo: list[str]) -> None:
        self.pack, self._save = pack, save
        self.to_come = list(dict.fromkeys(redo or missing_designs(pack)))
        self.status: Text = say("learn.no_card")
        self.is_stuck = False  # a card is in view, and `status` says why it is not taken
        self.pose: Pose | None = None  # of the card in the latest frame
        self._best: Frame | None = None  # the sharpest picture since the card came to rest
        self._rest: tuple[Pose, float] | None = None
        self._last: tuple[Pose, Design] | None = None  # until that card is seen to have gone
        self._last_length = 0.0
        self._room: Levels | None = None

    @property
    def wanted(self) -> str | None:
        """The name of the design to show now."""
        return self.to_come[0] if self.to_come else None

    def see(self, frame: Frame, seconds: float) -> None:
        """Take the next frame, and perhaps learn the wanted card from it."""
        if self._room is None and frame.mean() > _LIT:
            self._room = Levels(frame)
        if self._last and not _shows(Levels(frame), *self._last):
            self._last = None
        self.pose = pose = find_card(frame)
        picture = cut_out(frame, pose)
        self.is_stuck = pose is not None and isinstance(picture, str)
        if pose is None or isinstance(picture, str):
            self.status = say("learn.part" if self._is_part(pose) else f"learn.{picture}")
            self._rest = self._best = None
            return
        if self._rest is None or not _same_place(pose, self._rest[0]) or not self._is_unchanged(picture):
            self._rest, self._best = (pose, seconds), picture
        elif self._best is None or sharpness(picture) > sharpness(self._best):
            self._best = picture
        if not self.wanted:
            self.status = say("learn.all_done")
        elif self._last and _same_place(pose, self._last[0], tolerance=0.5):
            self.status = say("learn.next")
        elif seconds - self._rest[1] < STILL_SECONDS:
            self.status = say("learn.hold")
        elif doubt := self._doubt(frame, pose, design_of(self.wanted, picture)):
            self.status, self.is_stuck = doubt, True
        else:
            self.take(self.wanted)

    def take(self, name: str) -> None:
        """Learn the card in view despite any doubt. It names the design, so a double press takes just one."""
        if name == self.wanted and self._best is not None and self._rest:
            design = design_of(name, self._best)
            self.pack = with_designs(self.pack, [design])
            self._save(self.pack)
            self._last_length = length_of(self._rest[0])
            self._last, self._best, self._rest = (self._rest[0], design), None, None
            self.status = say("learn.next")
            self.to_come.pop(0)

    def skip(self, name: str) -> None:
        """Pass over the wanted design, which this pack does not have."""
        if name == self.wanted:
            self.to_come.pop(0)

    def redo(self, name: str) -> None:
        """Ask for this design now. Its old picture stays until there is a new one."""
        if name in {*missing_designs(self.pack), *(design.name for design in self.pack.designs)}:
            self.to_come = list(dict.fromkeys([name, *self.to_come]))

    def change_kind(self, kind: PackKind) -> None:
        """Has no effect once a card has been learnt."""
        if not self.pack.designs:
            self.pack = replace(self.pack, kind=kind)
            self.to_come = missing_designs(self.pack)

    def _is_unchanged(self, picture: Frame) -> bool:
        return self._best is not None and bool(lookalikes(picture, [design_of("1", self._best)], _SAME_CARD))

    def _is_part(self, pose: Pose | None) -> bool:
        return pose is not None and length_of(pose) < _PART * self._last_length

    def _doubt(self, frame: Frame, pose: Pose, design: Design) -> Text | None:
        """Why a person, and not the machine, must decide that this is the wanted card."""
        if self._room and length_of(pose) < _HELD_UP * len(frame) and _shows(self._room, pose, design):
            return say("learn.was_there")
        if self._is_part(pose):
            return say("learn.part")
        others = [other for other in self.pack.designs if other.name != design.name]
        alike = lookalikes(design.picture, others, _SAME_CARD)
        return say("learn.looks_like", card=card_text(self.pack.kind, alike[0].name)) if alike else None


def card_text(kind: PackKind, name: str) -> Text:
    """What people call the design of this name."""
    rank, _, rest = name.partition("-")
    sort, _, number = rest.partition("-")
    if name not in CONTENTS[kind]:
        return say("learn.card.named", name=name)
    if kind == "kabufuda":
        return say("learn.card.special" if rest else "learn.card.kabufuda", rank=rank)
    which = say("learn.sort.numbered", number=number) if number else say(f"learn.sort.{sort}")
    return say("learn.card.hanafuda", rank=rank, month=say(f"learn.month.{rank}"), sort=which)


def _same_place(a: Pose, b: Pose, tolerance: float = _STILL) -> bool:
    """Either way up."""
    apart = np.linalg.norm(corners_of(a)[:, None] - corners_of(b), axis=2)
    return bool(apart.min(axis=1).max() < tolerance * length_of(a))


def _shows(levels: Levels, pose: Pose, design: Design) -> bool:
    return bool(lookalikes(levels.flatten(pose, *PICTURE_SIZE), [design], _SAME_CARD))
