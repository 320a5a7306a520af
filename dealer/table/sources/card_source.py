"""Where cards come from: a supply gives each one, a reader names it, and a watch sees where it lies."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import Any

from dealer.clock import never
from dealer.rules.needs import NeedCard
from dealer.rules.settlement import Contest
from dealer.shoe.pack_check import PackReport
from dealer.table.actions import Action, Record, record
from dealer.table.dialogs.prompt_board import Layer, PromptBoard
from dealer.table.sources.rank_reader import RankReader, ShowReport
from dealer.table.sources.watch_chooser import WatchChooser
from dealer.table.state import TableState
from dealer.text import Text

Step = Callable[[], Coroutine[Any, Any, Action]]


class Watch:
    """Knows where the cards lie. Here people do the watching, so the machine learns only what they press."""

    is_a_camera = False

    async def beside(self, state: TableState, board: PromptBoard, step: Step) -> Action:
        """Takes the next step of the game, unless what happens on the mat comes first."""
        return await step()

    async def until_landed(self, state: TableState, need: NeedCard) -> None:
        """Returns once the card that is due can be seen to lie on its hand."""
        await never()

    async def until_gathered(self) -> None:
        """Returns once the last deal's cards can be seen to have been gathered."""
        await never()

    def note_for(self, state: TableState) -> Text | None:
        """What people should know about laying or turning the card that is due."""
        return None

    def likely_calls(self, state: TableState) -> Mapping[int, Contest]:
        """How the fields fare that lie turned up, while their calls wait in case another card comes."""
        return {}

    def sees_a_round_with_no_banker(self, state: TableState) -> bool:
        """Whether people have begun to deal without drawing for the bank."""
        return False


class Supply(ABC):
    """Knows when a card has come. Its methods ask on `board.game`, and return what is to be stored.

    Any call may be cancelled, and the next must pick up as it would after a power cut.
    """

    by_hand = False  # people do not wait for the machine, so dealing goes on under the open menu

    @abstractmethod
    def resume(self, state: TableState) -> None:
        """A game has begun, or been picked up from the journal."""

    @abstractmethod
    async def shuffle(self, state: TableState, board: PromptBoard, source: "CardSource") -> Record:
        """Lead people through the shuffle, which ends with an Opened."""

    @abstractmethod
    async def deal(
        self, state: TableState, board: PromptBoard, need: NeedCard, source: "CardSource"
    ) -> Record:
        """Get the next card to its place, which ends with a Dealt. Its card is None if it is unread."""

    @property
    def reads_cards(self) -> bool:
        """Whether it has a camera of its own, with which it can check a pack."""
        return False

    async def check_pack(self, layer: Layer, report: PackReport, show: ShowReport) -> PackReport:
        """Read a whole pack, calling `show` after each card."""
        raise NotImplementedError

    async def wait_until_emptied(self) -> None:
        """Returns if people can be seen to have started on the next round."""
        await never()

    @property
    def card_in_slot(self) -> bool:
        """Whether a card that is to be played is on its way out."""
        return False

    def discard_next(self) -> Record:
        """The card in the slot is to be set aside."""
        return record()

    def camera_is_suspect(self, board: PromptBoard) -> bool:
        """Whether the menu should offer to go on without the camera."""
        return False

    def disable_camera(self) -> None:
        """From now on ranks come from the reader or the watch."""
        raise NotImplementedError


@dataclass
class CardSource:
    """Any supply works with any reader and any watch. The last two may be replaced between rounds."""

    supply: Supply
    reader: RankReader
    watch: Watch
    chooser: WatchChooser | None = None  # what replaces them; there is none with simulated cards

    def resume(self, state: TableState) -> None:
        self.supply.resume(state)
        self.reader.shuffled(state)

    @property
    def can_check_pack(self) -> bool:
        return self.supply.reads_cards or self.reader.has_a_webcam

    async def check_pack(self, layer: Layer, report: PackReport, show: ShowReport) -> PackReport:
        return await (self.supply if self.supply.reads_cards else self.reader).check_pack(layer, report, show)
