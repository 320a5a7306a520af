"""A learnt pack, and its folder: `pack.json` beside one PNG for each design."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

import cv2
import numpy as np
from pydantic import BaseModel, Field, ValidationError

from dealer.cards import SUITS, Card
from dealer.errors import DealerError
from dealer.text import say
from dealer.translator import TextError
from dealer.vision.frame_type import Frame

FORMAT = 1
PICTURE_SIZE = (240, 400)
MOST_DESIGNS = 120
LONGEST_NAME = 40
_MANIFEST = "pack.json"
_LARGEST_FILE = 1_000_000  # bytes

PackKind = Literal["kabufuda", "hanafuda"]


class Design(NamedTuple):
    rank: int
    name: str  # starts with the rank, such as 3 or 3-ribbon
    picture: Frame  # upright and edge to edge, of PICTURE_SIZE


@dataclass(frozen=True)
class LearntPack:
    """The designs of one pack. One that is still being learnt may lack ranks; `load_pack` refuses it."""

    name: str
    kind: PackKind
    designs: tuple[Design, ...] = ()

    card_mm: ClassVar[tuple[float, float]] = (32.0, 54.0)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The numbers of cards that a game can be played with."""
        return (40, 48) if any(design.rank == 12 for design in self.designs) else (40,)

    def require_ranks(self) -> None:
        """Raises DealerError if it lacks a rank without which it cannot be played."""
        if ranks := missing_ranks(design.rank for design in self.designs):
            raise TextError(say("learnt.unfinished", name=as_typed(self.name), ranks=tuple(ranks)))

    def require_size(self, size: int) -> None:
        """Raises DealerError unless this pack can make a pack of `size` cards."""
        if size not in self.sizes:
            raise TextError(say("learnt.wrong_size", name=self.name, size=size, sizes=self.sizes))

    def face(self, card: Card) -> Frame:
        """A picture of this card. The four suits of a rank stand for its four cards."""
        designs = [design for design in self.designs if design.rank == card.rank]
        return designs[SUITS.index(card.suit or SUITS[0]) % len(designs)].picture

    def picture(self, rank: int) -> bytes:
        """A JPEG that stands for this rank on a screen."""
        return cv2.imencode(".jpg", self.face(Card(rank)))[1].tobytes()


def missing_ranks(ranks: Iterable[int]) -> list[int]:
    """Months 11 and 12 are needed only together, for the 48-card pack."""
    present = set(ranks)
    return [rank for rank in range(1, 13 if present & {11, 12} else 11) if rank not in present]


class _Versioned(BaseModel):
    format: int = Field(ge=1)


class _Entry(BaseModel):
    rank: int = Field(ge=1, le=12)
    name: str = Field(max_length=255)
    file: str = Field(pattern=r"^[0-9]+-[0-9a-f]{12}\.png$")


class _Manifest(_Versioned):
    kind: PackKind
    designs: list[_Entry] = Field(max_length=MOST_DESIGNS)


def shoe_refusal(name: str) -> DealerError:
    """The error for a learnt pack together with the shoe."""
    return TextError(say("learnt.no_shoe", name=name))


def as_typed(name: str) -> str:
    """A pack's name as it is written in a command."""
    return f'"{name}"' if re.search("[ ()]", name) else name


def pack_folder(data: Path, name: str) -> Path:
    """Raises DealerError for a name that could not be a folder's on every system."""
    name = unicodedata.normalize("NFC", name)
    reserved = re.fullmatch(r"none|con|prn|aux|nul|(com|lpt)\d", name, re.IGNORECASE)
    if reserved or len(name) > LONGEST_NAME or not re.fullmatch(r"\w([\w ()・-]*[\w)])?", name):
        raise TextError(say("learnt.bad_name", name=name[:LONGEST_NAME], most=LONGEST_NAME))
    return data / "packs" / name


def is_started(data: Path, name: str) -> bool:
    """Whether anything has been learnt under this name."""
    return (pack_folder(data, name) / _MANIFEST).exists()


def list_packs(data: Path) -> list[str]:
    """The names of the packs that can be played."""
    names = []
    for path in sorted(data.glob(f"packs/*/{_MANIFEST}")):
        with suppress(DealerError, OSError):
            names.append(load_pack(data, path.parent.name).name)
    return names


def load_pack(data: Path, name: str, *, unfinished: bool = False) -> LearntPack:
    """Raises DealerError if the pack is missing or damaged, or lacks a rank without `unfinished`."""
    folder = pack_folder(data, name)
    if not folder.is_dir():
        known = tuple(sorted(path.parent.name for path in data.glob(f"packs/*/{_MANIFEST}")))
        key = "learnt.unknown_among" if known else "learnt.unknown"
        raise TextError(say(key, name=as_typed(name), folder=str(folder.parent), known=known))
    text = _read(folder / _MANIFEST)
    try:
        if (version := _Versioned.model_validate_json(text).format) > FORMAT:
            raise TextError(say("learnt.newer", name=name, version=version))
        manifest = _Manifest.model_validate_json(text)
    except ValidationError:
        raise _damaged(folder / _MANIFEST, "unreadable") from None
    designs = tuple(Design(entry.rank, entry.name, _picture(folder, entry)) for entry in manifest.designs)
    pack = LearntPack(folder.name, manifest.kind, designs)
    if not unfinished:
        pack.require_ranks()
    return pack


def save_pack(data: Path, pack: LearntPack) -> None:
    """Pictures are named by their content and the list is replaced last, so a crash leaves a whole pack."""
    folder = pack_folder(data, pack.name)
    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for design in pack.designs:
        content = cv2.imencode(".png", design.picture)[1].tobytes()
        path = folder / _file_name(design.rank, content)
        if not path.exists() or path.read_bytes() != content:
            path.write_bytes(content)
        entries.append(_Entry(rank=design.rank, name=design.name, file=path.name))
    draft = folder / f"{_MANIFEST}.new"
    manifest = _Manifest(format=FORMAT, kind=pack.kind, designs=entries)
    draft.write_text(manifest.model_dump_json(indent=2), "utf-8")
    draft.replace(folder / _MANIFEST)
    listed = {folder / entry.file for entry in entries}
    for path in set(folder.glob("*-" + "[0-9a-f]" * 12 + ".png")) - listed:
        path.unlink()


def _file_name(rank: int, content: bytes) -> str:
    return f"{rank}-{hashlib.sha256(content).hexdigest()[:12]}.png"


def _damaged(path: Path, fault: str) -> DealerError:
    return TextError(
        say("learnt.damaged", name=path.parent.name, file=str(path), fault=say(f"learnt.fault.{fault}"))
    )


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise _damaged(path, "missing")
    if path.stat().st_size > _LARGEST_FILE:
        raise _damaged(path, "large")
    return path.read_bytes().removeprefix(b"\xef\xbb\xbf")


def _picture(folder: Path, entry: _Entry) -> Frame:
    content = _read(folder / entry.file)
    if _file_name(entry.rank, content) != entry.file:
        raise _damaged(folder / entry.file, "changed")
    width, height = (int.from_bytes(content[at : at + 4]) for at in (16, 20))  # of a PNG, before decoding it
    picture = None
    if (width, height) == PICTURE_SIZE:
        picture = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise _damaged(folder / entry.file, "unreadable")
    return picture
