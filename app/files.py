"""Reading and writing files so that nothing is lost, and a fault has a name."""

import os
import uuid
from pathlib import Path

from app.errors import InputError

MOST_WEIGHTS_BYTES = 1_000_000_000  # Darknet-53 takes a quarter of that


def write_atomically(file: Path, content: bytes) -> None:
    """A kill or a full disk in mid-write leaves the old file whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f".{file.name}.{uuid.uuid4().hex}.part")
    try:
        with unfinished.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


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


def visible_files(folder: Path) -> list[Path]:
    """Every file below, in order, less hidden ones and what macOS adds to a zip."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(found)
