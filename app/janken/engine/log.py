"""Writes rounds and events as lines of JSON."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from janken.engine.events import AnyEvent, Event, RoundSettled
from janken.errors import InputError

type Writer = Callable[[str], None]

STANDARD_OUTPUT = Path("-")
ROUNDS_OPENING, EVENTS_OPENING = b'{"round":', b'{"kind":'


def open_lines(file: Path, opening: bytes, stack: ExitStack) -> Writer:
    """It appends, so an earlier log survives; and only to a log, so a slip cannot spoil a clip."""
    if file == STANDARD_OUTPUT:
        return partial(print, flush=True)
    if file.is_file():
        with file.open("rb") as earlier:
            if earlier.read(len(opening)) not in (b"", opening):
                raise InputError(f"{file}: already exists and is not a Janken log of this kind")
    stream = stack.enter_context(file.open("ab", buffering=0))

    def write(line: str) -> None:
        try:
            stream.write(f"{line}\n".encode())
        except OSError as error:
            raise InputError(f"{file}: {error.strerror}") from error

    return write


def log_round(write: Writer, event: AnyEvent) -> None:
    """A round has one line, written once it cannot be undone."""
    if isinstance(event, RoundSettled):
        write(json.dumps(event.result.log_line()))


def log_event(write: Writer, event: AnyEvent) -> None:
    if isinstance(event, Event):
        write(json.dumps(event.as_dict()))
