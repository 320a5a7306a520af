"""Picture files as people have them."""

import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from dealer.errors import DealerError
from dealer.vision.frame import Frame

MOST_MEGAPIXELS = 120
LONGEST_SIDE = 2800  # larger pictures are shrunk on loading; the reader has no use for more
_FORMATS = ("JPEG", "PNG", "WEBP")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def load_picture(path: Path) -> Frame:
    """The picture upright, in 8-bit colour, with white behind whatever was transparent."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise DealerError(f"cannot read {path}: {error.strerror}") from None
    # Pillow warns of sizes that are allowed here, and of odd metadata that does no harm.
    with file, warnings.catch_warnings(action="ignore"):
        try:
            return _decode(_open(file, path))
        except (OSError, ValueError, SyntaxError, EOFError):
            raise DealerError(f"{path} is a damaged or incomplete picture") from None


def _open(file: BinaryIO, path: Path) -> Image.Image:
    """Reads the header only."""
    start = file.read(32)
    too_large = DealerError(f"{path} is larger than the limit of {MOST_MEGAPIXELS} megapixels")
    try:
        image = Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise DealerError(f"{path} {_what_else(start)}") from None
    if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
        raise too_large
    return image


def _what_else(start: bytes) -> str:
    if not start:
        return "is empty"
    if start[4:8] == b"ftyp" and b"avif" in start:
        return "is an AVIF picture; save it as JPEG, PNG or WebP"
    if start[4:8] == b"ftyp" and start[8:12] in _HEIF_BRANDS:
        return "is a HEIC picture; save it as JPEG (on an iPhone: Settings, Camera, Formats, Most Compatible)"
    if start.startswith((b"\xff\xd8", b"\x89PNG")):
        return "is a damaged or incomplete picture"
    return "is not a JPEG, PNG or WebP picture"


def _decode(image: Image.Image) -> Frame:
    shrinking = -(-max(image.size) // LONGEST_SIDE)
    # A JPEG can be decoded at a half, a quarter or an eighth, in far less time and memory.
    image.draft(None, (max(1, image.width // shrinking), max(1, image.height // shrinking)))
    image = ImageOps.exif_transpose(image) or image
    image = _plain_colour(image)
    image = image.reduce(-(-max(image.size) // LONGEST_SIDE))
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _plain_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, of which a camera may use only 10 or 12 bits
        deep = np.asarray(image)
        image = Image.fromarray((deep >> max(0, int(deep.max()).bit_length() - 8)).astype(np.uint8))
    if "A" in image.mode or "transparency" in image.info:
        clear = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    return image if image.mode == "RGB" else image.convert("RGB")
