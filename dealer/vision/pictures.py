"""Picture files as people have them."""

import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from dealer.errors import DealerError
from dealer.vision.frame_type import Frame

MOST_MEGAPIXELS = 120
# Only a plain JPEG can be decoded small. The others are held whole, and must fit in 512 MB.
_MOST_MEGAPIXELS_WHOLE = {"PNG": 80, "progressive JPEG": 52, "progressive CMYK JPEG": 40, "WebP": 25}
LONGEST_SIDE = 2800  # larger pictures are shrunk on loading; the reader has no use for more
_TILE = 1024  # pixels each way that are converted at a time
# The last three are not read, but count as pictures so that people are told why.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".heic", ".heif", ".avif")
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
        except MemoryError:
            raise DealerError(f"there is not enough memory for {path}; save it smaller") from None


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
    kind = {"PNG": "PNG", "WEBP": "WebP"}.get(image.format or "")
    if not kind and image.info.get("progressive"):
        kind = "progressive CMYK JPEG" if image.mode == "CMYK" else "progressive JPEG"
    if kind and image.width * image.height > (most := _MOST_MEGAPIXELS_WHOLE[kind]) * 1_000_000:
        raise DealerError(f"{path} is over the limit of {most} megapixels for a {kind}; save it smaller")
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
    factor = -(-max(image.size) // LONGEST_SIDE)
    small = Image.new("RGB", (-(-image.width // factor), -(-image.height // factor)))
    # Tile by tile, so that there is never a second copy of the whole.
    side = factor * max(1, _TILE // factor)
    boxes = [
        (x, y, min(x + side, image.width), min(y + side, image.height))
        for y in range(0, image.height, side)
        for x in range(0, image.width, side)
    ]
    deep = image.mode.startswith("I")  # 16-bit grey, of which a camera may use only 10 or 12 bits
    bits = max(int(np.asarray(image.crop(box)).max()) for box in boxes).bit_length() if deep else 8
    for box in boxes:
        small.paste(_plain_colour(image.crop(box), bits).reduce(factor), (box[0] // factor, box[1] // factor))
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return cv2.cvtColor(np.asarray(ImageOps.exif_transpose(small)), cv2.COLOR_RGB2BGR)


def _plain_colour(image: Image.Image, bits: int) -> Image.Image:
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> max(0, bits - 8)).astype(np.uint8))
    if "A" in image.mode or "transparency" in image.info:
        clear = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    return image if image.mode == "RGB" else image.convert("RGB")
