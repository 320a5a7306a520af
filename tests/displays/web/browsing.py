"""What a person does with the screen, going only by what it shows."""

KEYS = {"deal": "Enter", "yes": "y", "no": "n", "minus": "ArrowLeft", "plus": "ArrowRight"}

_SHOWN = (
    "[band.dataset.prompt, ask.innerText, document.querySelector('.choice[aria-current=true]')?.innerText]"
)
_CLIPPED = """() => [...document.querySelectorAll('.fit, .plate, #side, #pad, #across, body')]
    .filter((box) => box.checkVisibility({ visibilityProperty: true }))
    .filter((box) => !['list', 'remarks'].includes(box.id))
    .filter((box) => box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 2)
    .map((box) => `${box.id || box.className}: ${box.innerText}`)"""


def kind(page):
    """Of the prompt, once it waits for a person."""
    page.wait_for_selector("#pad .live:is([data-button=deal], [data-button=yes], [data-button=plus])")
    return page.get_attribute("#band", "data-kind")


def press(page, *buttons):
    """Each must change what the screen asks."""
    for button in buttons:
        kind(page)
        before = page.evaluate(f"() => JSON.stringify({_SHOWN})")
        page.keyboard.press(KEYS[button])
        page.wait_for_function(f"(before) => JSON.stringify({_SHOWN}) !== before", arg=before)


def go_on_to(page, wanted, each=lambda: None):
    """Takes what is offered: the first field, the usual stake, no third card."""
    while (now := kind(page)) != wanted:
        each()
        press(page, *(["no", "deal"] if now == "decide" else ["deal"]))


def points(page):
    return [int(text) for text in page.locator("#seats .points").all_inner_texts()]


def clipped(page):
    """Boxes whose contents do not all show. Long lists and the coach's review scroll instead."""
    return page.evaluate(_CLIPPED)
