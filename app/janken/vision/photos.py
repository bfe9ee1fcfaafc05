"""The one image loader. It honours EXIF rotation, alpha and 16 bits, on any path."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, PngImagePlugin, UnidentifiedImageError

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
LARGE_MEGAPIXELS = 30
DRAWING_MARK = "drawn by Janken"

# Large photos are decoded one at a time, to spare memory. So are TIFFs, which mute standard error
# meanwhile: hold this to print there while other threads read photos.
ONE_AT_A_TIME = RLock()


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


def verify_photo(path: Path) -> tuple[tuple[int, int], int, bool]:
    """Decodes it cheaply. Gives its upright size, its EXIF orientation, and if it has a mask."""
    with _opened(path) as image:
        width, height = image.size
        image.draft(None, (1, 1))
        image.load()
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
        has_mask = alpha is not None and alpha.histogram()[0] > 0
    return (
        (height, width) if orientation in (5, 6, 7, 8) else (width, height),
        orientation,
        has_mask,
    )


@contextmanager
def within_memory(path: Path) -> Iterator[None]:
    try:
        yield
    except (MemoryError, cv2.error) as error:
        if isinstance(error, cv2.error) and error.code != cv2.Error.StsNoMem:
            raise
        raise InputError(f"{path}: too large for the memory that is free") from error


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with within_memory(path), Image.open(path) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                size = f"{image.width}x{image.height}"
                raise InputError(
                    f"{path}: {size} is over the limit of {MOST_MEGAPIXELS} megapixels"
                )
            if image.mode == "F":
                raise InputError(f"{path}: has floating-point pixels; save it with 8 or 16 bits")
            is_tiff = image.format == "TIFF"
            is_large = image.width * image.height > LARGE_MEGAPIXELS * 1e6
            with (
                ONE_AT_A_TIME if is_tiff or is_large else nullcontext(),
                libraries_hushed() if is_tiff else nullcontext(),
            ):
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


def write_drawing(path: Path, picture: Picture) -> None:
    """A JPEG or PNG with boxes or figures on it, marked so that it is never taken for data."""
    image, text = Image.fromarray(picture[..., ::-1]), PngImagePlugin.PngInfo()
    text.add_text("Comment", DRAWING_MARK)
    encoded = io.BytesIO()  # Pillow would not notice a short write to a full disk
    kind = "PNG" if path.suffix.lower() == ".png" else "JPEG"
    image.save(encoded, kind, quality=95, comment=DRAWING_MARK, pnginfo=text)
    with replacing(path) as unfinished:
        unfinished.write_bytes(encoded.getvalue())


def is_drawing(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return DRAWING_MARK.encode() in stream.read(256)
    return False
