"""Reading and writing files so that nothing is lost, and a fault has a name."""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from janken.errors import InputError

MOST_WEIGHTS_BYTES = 1_000_000_000  # Darknet-53 takes a quarter of that


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Gives a place to write, so that a kill or a full disk leaves the old file whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f".{uuid.uuid4().hex}.part{file.suffix}")
    try:
        yield unfinished
        unfinished.replace(file)
    except OSError as error:
        error.filename = str(file)
        raise
    finally:
        if unfinished.exists():
            unfinished.unlink()


def write_atomically(file: Path, content: bytes) -> None:
    """It also waits for the disk, so the file outlasts a power cut."""
    with replacing(file) as unfinished, unfinished.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def refuse_to_overwrite(file: Path, force: bool) -> None:
    if file.exists() and not force:
        raise InputError(f"{file}: already exists; name another, or add --force to replace it")


def check_weights(file: Path) -> None:
    """Names the usual ways in which a weights file is not one."""
    if not file.is_file():
        raise InputError(f"{file}: {'is a folder' if file.is_dir() else 'no such weights file'}")
    if file.stat().st_size > MOST_WEIGHTS_BYTES:
        raise InputError(f"{file}: over the limit of {MOST_WEIGHTS_BYTES / 1e9:g} GB for weights")
    with file.open("rb") as stream:
        if stream.read(64).startswith(b"version https://git-lfs"):
            raise InputError(f"{file}: a Git LFS pointer, not the weights; run `git lfs pull`")


def read_weights(file: Path) -> bytes:
    check_weights(file)
    return file.read_bytes()


def _refuse(error: InputError) -> None:
    raise error


def visible_files(
    folder: Path, on_unreadable: Callable[[InputError], object] = _refuse
) -> list[Path]:
    """Every file below, in order, less hidden ones and what macOS adds to a zip.

    Links are followed, unless they lead back to a folder that the walk is already inside.
    """
    found, waiting = [], [(folder, frozenset[Path]())]
    while waiting:
        place, inside = waiting.pop()
        try:
            real = place.resolve()
            if real in inside:
                continue
            with os.scandir(place) as listing:
                entries = [e for e in listing if not e.name.startswith((".", "__MACOSX"))]
        except OSError as error:
            on_unreadable(InputError(f"{place}: this folder cannot be read: {error.strerror}"))
            continue
        inside |= {real, *real.parents}
        for entry in entries:
            path = place / entry.name
            if entry.is_symlink() and not path.suffix and not os.path.exists(path):  # noqa: PTH110
                on_unreadable(InputError(f"{path}: this link leads nowhere"))
            elif os.path.isdir(path) if entry.is_symlink() else entry.is_dir():  # noqa: PTH112
                waiting.append((path, inside))
            else:
                found.append(path)
    return sorted(found)
