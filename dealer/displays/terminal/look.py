"""Colours, from the 256 that most terminals have. No meaning rests on colour alone."""

FELT = "color(255) on color(22)"
BAR = "color(255) on color(235)"
FAINT = "color(151)"
QUIET = "color(248)"
GOLD = "bold color(220)"
GAIN = "bold color(120)"
LOSS = "bold color(217)"
CHOSEN = "bold color(16) on color(220)"
KEY = "color(16) on color(250)"
NOTICE = "bold color(16) on color(229)"

BLACK_CARD = "bold color(16) on color(231)"
RED_CARD = "bold color(160) on color(231)"
CARD_EDGE = "color(245) on color(231)"
CARD_BACK = "color(153) on color(25)"
PEEKED_EDGE = "color(16) on color(220)"


def of_gain(points: int) -> str:
    return GAIN if points > 0 else LOSS if points < 0 else ""


def signed(points: int) -> str:
    return f"{points:+}" if points else "±0"
