"""With no command: play."""

import argparse
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from janken.cli import options
from janken.cli.weights import load_detector, players_detector
from janken.errors import InputError
from janken.game.modes.drill import PACES
from janken.game.opponents import OPPONENTS
from janken.paths import PLAYABLE_WEIGHTS

if TYPE_CHECKING:
    from janken.engine.session import Session
    from janken.ui.context import Route
    from janken.vision.capture.camera import Camera
    from janken.vision.capture.sources import Recording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    source = parser.add_mutually_exclusive_group().add_argument
    source("--source", metavar="CAMERA|CLIP|PHOTO", help="a camera's number (default 0), or a file")
    source("--demo", action="store_true", help="watch a rendered player; needs no camera")
    options.add_weights(parser, default=None)
    add(
        "--mode",
        choices=("match", "duel", "drill"),
        default="match",
        help="duel is for two players",
    )
    add("--opponent", choices=OPPONENTS, help="default: learner")
    add("--pace", choices=PACES, help="of the drill")
    add(
        "--rounds",
        type=options.within(int, 1),
        metavar="N",
        help="quit after N, void ones included",
    )
    add("--seed", type=options.within(int, 0), metavar="N", help="the same rounds every time")
    add("--log", type=Path, metavar="FILE", help="add one line of JSON to it for each round")
    add("--headless", action="store_true", help="no window: print each round, as fast as possible")
    add("--debug", action="store_true", help="start with the overlay on")
    options.add_language(parser)
    add("--fullscreen", action="store_true", help="start in full screen")
    options.add_backend(parser)


def _source(arguments: argparse.Namespace, session: "Session") -> "Camera | Recording":
    from janken.vision.capture.camera import Camera
    from janken.vision.capture.demo import DemoPlayer
    from janken.vision.capture.sources import open_recording

    if arguments.demo:
        session.demo = DemoPlayer(arguments.seed)
        return session.demo
    name = "0" if arguments.source is None else arguments.source
    if number := re.fullmatch(r"(?:/dev/video)?([0-9]{1,2})", name):
        return Camera(int(number[1]), arguments.backend)
    return open_recording(Path(name))


def _log_writer(file: Path, stack: ExitStack) -> Callable[[str], None]:
    """It appends, so an earlier log survives; and only to a log, so a slip cannot spoil a clip."""
    if file.is_file():
        with file.open("rb") as earlier:
            if earlier.read(9) not in (b"", b'{"round":'):
                raise InputError(f"{file}: already exists and is not a Janken log")
    stream = stack.enter_context(file.open("ab", buffering=0))

    def write(line: str) -> None:
        try:
            stream.write(f"{line}\n".encode())
        except OSError as error:
            raise InputError(f"{file}: {error.strerror}") from error

    return write


def _play_headless(arguments: argparse.Namespace, stack: ExitStack) -> None:
    from janken.engine.headless import play_headless
    from janken.engine.session import Choices, Session
    from janken.vision.tracker import HandReader

    choices = Choices(
        arguments.mode, arguments.opponent or Choices.opponent, arguments.pace or Choices.pace
    )
    session = Session(choices, arguments.seed, arguments.rounds)
    reader = HandReader(load_detector(arguments.weights or PLAYABLE_WEIGHTS))
    frames = _source(arguments, session).frames()
    session.logs.append(partial(print, flush=True))
    if arguments.log:
        session.logs.append(_log_writer(arguments.log, stack))
    play_headless((reader.read(frame.picture, frame.captured_at) for frame in frames), session)
    if not session.rounds:
        print(f"janken: {arguments.source} ended before its first round did", file=sys.stderr)


def _play_in_window(arguments: argparse.Namespace, stack: ExitStack, first: "Route") -> None:
    from janken.engine.session import Choices, Session
    from janken.storage.history import History, Notice, data_folder
    from janken.storage.lessons import TaughtHand
    from janken.ui import i18n, window
    from janken.ui.context import Context
    from janken.ui.game import Game
    from janken.ui.sound import Sounds
    from janken.vision.capture.pipeline import Pipeline
    from janken.vision.tracker import HandReader

    history, taught = History(None if arguments.demo else data_folder()), TaughtHand(data_folder())
    stored = history.settings()

    def setting(name: str, given: str | None, allowed: tuple[str, ...], default: str) -> str:
        return given or (stored[name] if stored.get(name) in allowed else default)

    def log(write: Callable[[str], None], line: str) -> None:
        try:
            write(line)
        except InputError as error:  # a full disk does not stop play
            history.notices.append(Notice("memory_unwritable", str(error)))

    opponent = setting("opponent", arguments.opponent, OPPONENTS, Choices.opponent)
    choices = Choices(
        arguments.mode, opponent, setting("pace", arguments.pace, tuple(PACES), Choices.pace)
    )
    session = Session(choices, arguments.seed, arguments.rounds)
    source = _source(arguments, session)
    load = partial(players_detector, history, taught)
    detector = load_detector(arguments.weights) if arguments.weights else load(history.uses_taught)
    if arguments.log:
        session.logs.append(partial(log, _log_writer(arguments.log, stack)))
    screen = stack.enter_context(window.open_window())
    language = setting("language", arguments.lang, i18n.LANGUAGES, i18n.system_language())
    sounds = Sounds(stored.get("sound") != "off")
    context = Context(
        session, history, taught, Pipeline(source, HandReader(detector)), sounds, language, load
    )
    stack.enter_context(closing(context))
    window.run(
        screen,
        Game(context, "play" if arguments.demo else first, arguments.debug),
        arguments.fullscreen,
    )


def run(arguments: argparse.Namespace, first: "Route" = "title") -> None:
    with ExitStack() as stack:
        if arguments.headless:
            _play_headless(arguments, stack)
        else:
            _play_in_window(arguments, stack, first)


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    """For commands that open the game at another scene."""
    parser.add_argument("--source", metavar="CAMERA", help="a camera's number (default 0)")
    options.add_language(parser)
    options.add_backend(parser)
    everything = argparse.ArgumentParser()
    add_arguments(everything)
    parser.set_defaults(**vars(everything.parse_args([])))
