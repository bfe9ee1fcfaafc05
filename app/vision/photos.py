"""The one image loader. It honours EXIF rotation, alpha and 16 bits, on any path."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from app.errors import InputError
from app.files import replacing
from app.vision.arrays import Picture
from app.vision.framing import GREY, shrunk_to

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic"}
)
MOST_MEGAPIXELS = 250  # the largest phone cameras make 200

Image.MAX_IMAGE_PIXELS = None  # `_opened` has a limit of its own, and a plainer message


def is_photo(path: Path) -> bool:
    return path.suffix.lower() in PHOTO_SUFFIXES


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
            yield image
    except UnidentifiedImageError as error:
        raise InputError(f"{path}: not a picture that Janken can read") from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises all three for damage
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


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
