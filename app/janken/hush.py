import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def libraries_hushed() -> Iterator[None]:
    """ALSA, Wayland and libtiff write their faults straight to standard error."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
