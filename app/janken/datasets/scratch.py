"""Temporary folders that do not pile up, even when their process is killed."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".janken-scratch-"


@contextmanager
def _owning(folder: Path) -> Iterator[None]:
    """The system frees a lock however its process ends, so a free one marks a leftover."""
    lock_file = folder.with_name(f"{folder.name}.lock")
    lock = FileLock(lock_file, timeout=0)
    lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            lock_file.unlink()


def remove_leftovers(parent: Path) -> None:
    for folder in list(parent.glob(f"{PREFIX}*/")):
        with suppress(OSError), _owning(folder):  # it is in use, or another user's
            pass


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    remove_leftovers(parent)
    folder = parent / f"{PREFIX}{uuid.uuid4().hex}"
    with _owning(folder):
        folder.mkdir(mode=0o700)
        yield folder
