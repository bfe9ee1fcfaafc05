"""The one image loader. It honours EXIF rotation, alpha and 16 bits, on any path."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from janken.errors import InputError
from janken.files import replacing
from janken.hush import libraries_hushed
from janken.vision.arrays import Picture
from janken.vision.framing import GREY, shrunk_to

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic"}
)
CLIP_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".wmv", ".mpg", ".mpeg", ".3gp"}
    | {".mts", ".m2ts", ".flv", ".ogv", ".mjpg", ".mjpeg"}
)
MOST_MEGAPIXELS = 250  # the largest phone cameras make 200


def is_photo(path: Path) -> bool:
    return path.suffix.lower() in PHOTO_SUFFIXES


def holds_photo(path: Path) -> bool:
    """Browsers and chat programs save photos under any name."""
    if is_photo(path) or path.suffix.lower() in CLIP_SUFFIXES:
        return is_photo(path)
    with suppress(OSError), Image.open(path, formats=("JPEG", "PNG", "WEBP")):
        return True
    return False


def unreadable(path: Path, kind: str) -> InputError:
    if not path.stat().st_size:
        return InputError(f"{path}: is empty")
    if path.suffix.lower() == ".heic":
        return InputError(f"{path}: Janken cannot read HEIC; export it as JPEG")
    return InputError(f"{path}: not a {kind} that Janken can read")


def read_photo(path: Path, *, keep_alpha: bool = False) -> Picture:
    """BGR, with anything transparent laid on grey, or BGRA if asked for and present."""
    with _opened(path) as image:
        return _to_bgr(image, keep_alpha)


def read_shrunk(
    path: Path, longest_side: int, *, keep_alpha: bool = False
) -> tuple[Picture, tuple[int, int]]:
    """With its full, upright width and height. A large JPEG is never decoded at that size."""
    with _opened(path) as image:
        width, height = image.size
        scale = longest_side / max(width, height)
        image.draft(None, (math.ceil(width * scale), math.ceil(height * scale)))
        stored_wh, picture = image.size, _to_bgr(image, keep_alpha)
    is_turned = picture.shape[1::-1] != stored_wh
    return shrunk_to(picture, longest_side), (height, width) if is_turned else (width, height)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with Image.open(path) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                size = f"{image.width}x{image.height}"
                raise InputError(
                    f"{path}: {size} is over the limit of {MOST_MEGAPIXELS} megapixels"
                )
            if image.mode == "F":
                raise InputError(f"{path}: has floating-point pixels; save it with 8 or 16 bits")
            with libraries_hushed() if image.format == "TIFF" else nullcontext():
                yield image
    except Image.DecompressionBombError as error:  # a library user's own limit
        raise InputError(f"{path}: {error}") from error
    except UnidentifiedImageError as error:
        raise unreadable(path, "picture") from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises all three for damage
        cause = getattr(error, "strerror", None) or f"cut short or damaged: {error}"
        raise InputError(f"{path}: {cause}") from error


def _to_bgr(image: Image.Image, keep_alpha: bool) -> Picture:
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        return cv2.cvtColor((np.asarray(image) >> 8).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if keep_alpha:
            return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA)
        image = Image.alpha_composite(Image.new("RGBA", image.size, GREY), image)
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    return cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR)


def write_photo(path: Path, picture: Picture) -> None:
    quality = [cv2.IMWRITE_WEBP_QUALITY, 90] if path.suffix == ".webp" else []
    with replacing(path) as unfinished:
        unfinished.write_bytes(cv2.imencode(path.suffix, picture, quality)[1].tobytes())
