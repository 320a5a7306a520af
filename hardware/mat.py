"""The mat's three sheets as SVG, in millimetres. The banker sits at the foot of each."""

# As wide as Letter and as high as A4, both on their sides: it fits either at 100%.
WIDTH, HEIGHT = 279, 210
MARGIN = 7
FIELDS_ON_A_SHEET = 4
LANE = (WIDTH - 2 * MARGIN) / FIELDS_ON_A_SHEET
CARD_WIDTH, CARD_HEIGHT = 63.5, 88.9
# Each card leaves the index of the one beneath it showing.
OVERLAP_STEP = 30
CARD_LABELS = ["1st, face up · 1枚目 表", "2nd, face down · 2枚目 裏", "3rd, face up · 3枚目 表"]
INK, FAINT, RED = "#1d2a36", "#8b97a3", "#b3202c"


def text(words: str, x: float, y: float, size: float, colour: str = INK, *, far_side: bool = False) -> str:
    turn = f' transform="rotate(180 {x:g} {y:g})"' if far_side else ""
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" fill="{colour}"{turn}>{words}</text>'


def frame(x: float, y: float, width: float, height: float, *, dashed: bool = False) -> str:
    line = (
        f'stroke="{FAINT}" stroke-width="0.3" stroke-dasharray="2 2"'
        if dashed
        else f'stroke="{INK}" stroke-width="0.6"'
    )
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="3" fill="white" {line}/>'


def number(field: int, x: float, y: float, *, far_side: bool = False) -> str:
    # Underlined, because a 6 is also read from across the table.
    under = y - 3 if far_side else y + 2
    line = f'<rect x="{x - 5:g}" y="{under:g}" width="10" height="1" fill="{RED}"/>'
    return text(str(field), x, y, 18, RED, far_side=far_side) + line


def lane(field: int, left: float) -> list[str]:
    middle = left + LANE / 2
    shapes = [frame(left, MARGIN, LANE, HEIGHT - 2 * MARGIN)]
    for card, label in enumerate(CARD_LABELS):
        top = (HEIGHT - CARD_HEIGHT) / 2 + (card - 1) * OVERLAP_STEP
        shapes.append(frame(middle - CARD_WIDTH / 2, top, CARD_WIDTH, CARD_HEIGHT, dashed=True))
        shapes.append(text(label, middle, top + 16, 4, FAINT))
    return [
        *shapes,
        text(f"Field {field} · 場{field}", middle, 146, 7),
        number(field, middle, MARGIN + 6, far_side=True),
        number(field, middle, HEIGHT - MARGIN - 6),
    ]


def fields(first: int) -> list[str]:
    """Numbered from the banker's right."""
    lefts = [WIDTH - MARGIN - LANE * (place + 1) for place in range(FIELDS_ON_A_SHEET)]
    return [shape for field, left in enumerate(lefts, first) for shape in lane(field, left)]


def place(english: str, japanese: str, left: float, lanes: int) -> list[str]:
    middle = left + lanes * LANE / 2
    top = (HEIGHT - CARD_HEIGHT) / 2
    centres = [left + (card + 0.5) * LANE for card in range(lanes)]
    return [
        frame(left, MARGIN, lanes * LANE, HEIGHT - 2 * MARGIN),
        *(frame(x - CARD_WIDTH / 2, top, CARD_WIDTH, CARD_HEIGHT, dashed=True) for x in centres),
        text(english, middle, 38, 11, far_side=True),
        text(japanese, middle, 22, 11, RED, far_side=True),
        text(english, middle, HEIGHT - 38, 11),
        text(japanese, middle, HEIGHT - 22, 11, RED),
    ]


def banker() -> list[str]:
    return place("Set aside", "よけた札", MARGIN, 1) + place("Banker", "親", MARGIN + LANE, 3)


def svg(shapes: list[str], width: float = WIDTH, height: float = HEIGHT, unit: str = "mm") -> str:
    size = f'width="{width}{unit}" height="{height}{unit}" viewBox="0 0 {width} {height}"'
    style = 'font-family="Noto Sans CJK JP, sans-serif" font-weight="bold" text-anchor="middle"'
    paper = f'<rect width="{width}" height="{height}" fill="white"/>'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', paper, *shapes, "</svg>\n"])


def sheets() -> list[str]:
    """A table of up to five people needs only the first two."""
    return [svg(fields(1)), svg(banker()), svg(fields(5))]


def on_the_table() -> str:
    """How the sheets lie, seen from the banker's seat."""
    laid = [(fields(5), 0, 0), (fields(1), WIDTH, 0), (banker(), WIDTH, HEIGHT)]
    groups = [f'<g transform="translate({x} {y})">{"".join(shapes)}</g>' for shapes, x, y in laid]
    return svg(groups, 2 * WIDTH, 2 * HEIGHT, unit="")
