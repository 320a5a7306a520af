"""What goes wrong with home-built feeders. All of it happens in the world, below the drivers."""

from collections.abc import Sequence

from dealer.cards import KING, Card
from dealer.devices.buttons import Button
from dealer.sim.stuff import Piece
from dealer.sim.world import World

FAULTS = (
    "slip",  # the roller turns and the card stays
    "jam",
    "double",  # two cards as one, which is felt on taking them
    "double_seen",  # or is seen in the slot
    "drag",  # the second card follows too far for the reverse stroke
    "pushed_back",
    "smudge",
    "joker",
    "king",
    "twin",  # a card from another pack
    "short_pack",  # the cards above this one were never loaded
    "face_up",  # the pack, from this card on
    "stale_frame",
    "frozen_camera",
    "unplugged",
    "beam_stuck",
    "beam_dead",
    "stuck_button",
)
_FOR_EVER = 1000  # strokes: until a hand comes


class Faults:
    """Gives each card a fault, at `rate`, as the pack is loaded. One counts when its card's turn comes."""

    def __init__(self, world: World, rate: float, kinds: Sequence[str] = FAULTS) -> None:
        self._world, self._rng, self.rate, self.kinds = world, world.rng, rate, kinds
        world.on_stroke, world.on_leaving = self._on_stroke, self._on_leaving

    def spoil(self, pack: list[Piece]) -> list[Piece]:
        spoilt: list[Piece] = []
        face_up = False
        for at, piece in enumerate(pack):
            piece.fault = self._rng.choice(self.kinds) if self._rng.random() < self.rate else None
            piece.face_up = face_up = face_up or piece.fault == "face_up"
            if stranger := self._stranger(piece.fault, spoilt):
                spoilt.append(stranger)
                piece.fault = None
            elif piece.fault == "smudge":
                piece.smudged_for = self._rng.choice((2, _FOR_EVER))  # a nudge may shift the dirt
            spoilt.append(piece)
            if piece.fault == "short_pack":
                self._world.stuff.aside += pack[at + 1 :]
                break
        return spoilt

    def _stranger(self, fault: str | None, below: list[Piece]) -> Piece | None:
        match fault:
            case "joker":
                return Piece(None, fault=fault)
            case "king":
                return Piece(Card(KING, "S"), fault=fault)
            case "twin" if below:
                return Piece(self._rng.choice(below).face, fault=fault)
        return None

    def _on_stroke(self, piece: Piece) -> None:
        stuff, rng = self._world.stuff, self._rng
        match piece.fault:
            case "slip":
                piece.stuck_at, piece.stuck_for = stuff.advance, rng.choice((1, 2, _FOR_EVER))
            case "jam":
                piece.stuck_at = max(stuff.advance, rng.uniform(10, 65))
                piece.stuck_for = rng.choice((1, _FOR_EVER))
            case "beam_dead":
                stuff.beam_stuck = False
            case _:
                return
        piece.fault = None
        stuff.faults += 1

    def _on_leaving(self, piece: Piece) -> None:
        world, stuff, rng = self._world, self._world.stuff, self._rng
        stuff.faults += piece.fault is not None
        match piece.fault:
            case "double" | "double_seen" if stuff.hopper:
                stuff.slot.append(stuff.hopper.pop(0))
            case "drag":
                stuff.advance = rng.uniform(30, 68)
            case "stale_frame":
                world.lens.stale_frames = rng.randint(1, 6)
            case "frozen_camera":
                world.lens.frozen_until = world.clock.now() + rng.uniform(0.5, 5)
            case "unplugged":
                stuff.camera_plugged = False
            case "beam_stuck":
                stuff.beam_stuck = True
            case "stuck_button":
                world.clock.post(world.set_button, rng.choice(list(Button)), True)
        if piece.fault not in ("double_seen", "pushed_back"):  # a hand has the rest of these to do
            piece.fault = None
