"""What bring-up works with: a shoe that may be built wrongly, and a person who has hands and eyes."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from gpiozero import Factory

from dealer.clock import Clock
from dealer.config.settings import Settings
from dealer.devices.buttons import Button
from dealer.devices.panel_port import Port
from dealer.devices.usb_camera import OpenCapture
from dealer.errors import DealerError

Connect = Callable[[], Port]
POLL_SECONDS = 0.02


class Instruction(StrEnum):
    EMPTY = "Take every card out of the shoe and its slot, and leave the weight in."
    BLOCK = "Push a card well into the slot from the front, and leave it there."
    LOAD = "Clear the slot. Put a pack in, face down and without jokers, with the weight on top."


class Observation(StrEnum):
    TURNED = "Did the roller turn?"
    ONE_CARD = "Did exactly one card come out?"
    LCD = 'Does the panel\'s top line read "dealer doctor"?'
    KATAKANA = "Is the line below it in katakana (ｵｲﾁｮｶﾌﾞ)?"
    BEEPED = "Did the panel beep?"
    PI_BUTTONS = "Are there also buttons wired straight to the Pi?"


class Person(Protocol):
    """`do` and `answer` raise Untested when nobody is there. The others return at once."""

    async def do(self, instruction: Instruction) -> None: ...

    async def answer(self, question: Observation) -> bool: ...

    def take_card(self) -> None: ...

    def press(self, button: Button, on_panel: bool) -> None: ...


class Untested(Exception):
    """Says why a part cannot be tried."""


class Verdict(StrEnum):
    OK = "ok"
    FAILED = "FAILED"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    part: str
    verdict: Verdict
    text: str


@dataclass
class Bench:
    clock: Clock
    person: Person
    show: Callable[[Finding], None]
    open_pins: Callable[[], Factory]
    capture: OpenCapture | None
    find_panel: Callable[[Settings], Connect]  # raises Untested where there is none
    findings: list[Finding] = field(default_factory=list)

    async def examine(self, part: str, test: Callable[[], Awaitable[str]]) -> None:
        """A test returns what it found, or raises DealerError with what to do about it."""
        try:
            finding = Finding(part, Verdict.OK, await test())
        except DealerError as fault:
            finding = Finding(part, Verdict.FAILED, str(fault))
        except Untested as reason:
            finding = Finding(part, Verdict.SKIPPED, str(reason))
        self.findings.append(finding)
        self.show(finding)

    def parts(self, verdict: Verdict) -> list[str]:
        return [finding.part for finding in self.findings if finding.verdict is verdict]

    def needs(self, *parts: str) -> None:
        for part in parts:
            if part not in self.parts(Verdict.OK):
                raise Untested(f"it needs the {part} first")


async def until(condition: Callable[[], object], seconds: float) -> bool:
    for _ in range(round(seconds / POLL_SECONDS)):
        if condition():
            return True
        await asyncio.sleep(POLL_SECONDS)
    return bool(condition())
