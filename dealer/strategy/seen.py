"""What one seat knows of the cards."""

from dealer.rules.hands import forced_draw
from dealer.rules.views import FaceUp, SeatView


def ranks_at(view: SeatView, place: int) -> list[int]:
    """Of the cards there that this seat has seen, in the order dealt."""
    faces = view.public.hands[place].cards
    cards = (face.card if isinstance(face, FaceUp) else view.peeks.get(face.index) for face in faces)
    return [card.rank for card in cards if card]


def forced_at(view: SeatView, place: int) -> bool | None:
    """Whether the two cards there, both seen, must draw or must stand."""
    return forced_draw(view.public.rules, ranks_at(view, place), place)


def unseen(view: SeatView) -> tuple[int, ...]:
    """How many of each rank, ace first, this seat has not seen."""
    left = [4] * (view.public.rules.pack // 4)
    for hand in view.public.hands:
        for rank in ranks_at(view, hand.place):
            left[rank - 1] = max(0, left[rank - 1] - 1)  # a misreading can show a fifth
    return tuple(left)
