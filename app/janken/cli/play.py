"""With no command: play."""

import argparse
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from janken.cli import options
from janken.cli.weights import load_detector
from janken.errors import InputError
from janken.game.chant import CHANTS
from janken.game.modes import MODES
from janken.game.modes.base import Choices
from janken.game.modes.drill import PACES
from janken.game.modes.group import PICKS
from janken.game.opponents import OPPONENTS
from janken.game.pace import TEMPOS
from janken.game.seats import MOST_SEATS
from janken.paths import PLAYABLE_WEIGHTS

if TYPE_CHECKING:
    from janken.engine.events import AnyEvent, Listener
    from janken.engine.loop import Engine
    from janken.ui.context import Route
    from janken.vision.capture.camera import Camera
    from janken.vision.capture.sources import Recording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    source = parser.add_mutually_exclusive_group().add_argument
    source("--source", metavar="CAMERA|CLIP|PHOTO", help="a camera's number (default 0), or a file")
    source("--demo", action="store_true", help="watch a rendered player; needs no camera")
    about = "an .onnx or .safetensors file; give it twice, and the W key switches between them"
    add("--weights", type=Path, metavar="FILE", action="append", default=[], help=about)
    add(
        "--mode",
        choices=MODES,
        help="default: match. duel is for two; group and king for up to six",
    )
    add("--opponent", choices=OPPONENTS, help="default: the next on the ladder; headless, learner")
    add("--tempo", choices=TEMPOS, help="who sets the pace. Default: auto; headless, normal")
    add("--chant", choices=CHANTS, help="default: the language's own; headless, janken")
    add("--pace", choices=PACES, help="of the drill")
    about = "of a group. Default: whoever holds up a fist"
    add("--players", type=options.within(int, 2, MOST_SEATS), metavar="N", help=about)
    add("--pick", choices=PICKS, help="whom a group game finds. Default: winner")
    about = "quit after N, void ones included"
    add("--rounds", type=options.within(int, 1), metavar="N", help=about)
    add("--seed", type=options.within(int, 0), metavar="N", help="the same rounds every time")
    add("--log", type=Path, metavar="FILE", help="add a line of JSON for each round; - prints it")
    add(
        "--events", type=Path, metavar="FILE", help="add a line of JSON for each event; - prints it"
    )
    place = parser.add_mutually_exclusive_group().add_argument
    place(
        "--headless", action="store_true", help="no window: print each round, as fast as possible"
    )
    place("--booth", action="store_true", help="run unattended, in full screen; Ctrl+Shift+Q quits")
    add("--debug", action="store_true", help="start with the overlay on")
    options.add_language(parser)
    add("--fullscreen", action="store_true", help="start in full screen")
    options.add_backend(parser)


def _engine(arguments: argparse.Namespace) -> Engine:
    from janken.engine.loop import Engine

    given = {part.name: getattr(arguments, part.name) for part in fields(Choices)}
    choices = Choices(**{name: value for name, value in given.items() if value})
    if arguments.players and not MODES[choices.mode].is_wide:
        groups = " or ".join(name for name, mode in MODES.items() if mode.is_wide)
        raise InputError(f"--players goes with --mode {groups}")
    return Engine(choices, arguments.seed, arguments.rounds, is_headless=arguments.headless)


def _source(
    arguments: argparse.Namespace, engine: Engine, remembered: str = ""
) -> Camera | Recording:
    from janken.engine.sources import open_source

    if arguments.demo or arguments.source is not None:
        return open_source(engine, arguments.source, arguments.backend)
    return open_source(engine, "0", arguments.backend, remembered or None)


def _logs(arguments: argparse.Namespace, stack: ExitStack) -> list[Listener]:
    from janken.engine import log

    rounds, events = [arguments.log] if arguments.log else [], arguments.events
    if (
        events
        and rounds
        and events != log.STANDARD_OUTPUT
        and events.resolve() == rounds[0].resolve()
    ):
        raise InputError(f"{events}: --log and --events need a file each")
    if arguments.headless and log.STANDARD_OUTPUT not in (arguments.log, events):
        rounds.append(log.STANDARD_OUTPUT)
    listeners: list[Listener] = [
        partial(log.log_round, log.open_lines(file, log.ROUNDS_OPENING, stack)) for file in rounds
    ]
    if events:
        listeners.append(partial(log.log_event, log.open_lines(events, log.EVENTS_OPENING, stack)))
    return listeners


def _play_headless(arguments: argparse.Namespace, stack: ExitStack) -> None:
    from janken.engine.headless import play_source

    engine = _engine(arguments)
    detector = load_detector((arguments.weights or [PLAYABLE_WEIGHTS])[-1])
    source = _source(arguments, engine)
    engine.listeners += _logs(arguments, stack)
    for _ in play_source(engine, source, detector):
        pass
    if (
        len(engine.mode.seats.playing) > 1
        and engine.mode.seats.absent
        and not engine.round.has_begun
    ):
        print(f"janken: {arguments.source} ended while waiting for another player", file=sys.stderr)
    elif not engine.rounds:
        print(f"janken: {arguments.source} ended before its first round did", file=sys.stderr)


def _forgiving(listener: Listener, tell: Callable[[str], None], event: AnyEvent) -> None:
    try:
        listener(event)
    except InputError as error:  # a full disk does not stop play
        tell(str(error))


def _play_in_window(arguments: argparse.Namespace, stack: ExitStack, first: Route) -> None:
    from janken.storage.booth import BoothRecord
    from janken.storage.database import Notice, data_folder
    from janken.storage.history import History
    from janken.storage.settings import OPTIONS, Settings
    from janken.ui import window
    from janken.ui.booth.game import BoothGame
    from janken.ui.context import Context
    from janken.ui.eyes import Eyes
    from janken.ui.game import Game

    engine, home = _engine(arguments), None if arguments.demo else data_folder()
    history = History(home)
    flags = {name: getattr(arguments, name, None) for name in OPTIONS if name != "weights"}
    if arguments.booth:  # whoever the owner last played is no choice of the keeper's
        flags["opponent"] = arguments.opponent or "ladder"
    settings = Settings(history, flags | {"language": arguments.lang})
    given = {file: load_detector(file) for file in arguments.weights}
    source, logs = _source(arguments, engine, settings["camera"]), _logs(arguments, stack)

    def tell(fault: str) -> None:
        history.notices.append(Notice("unwritable", fault))

    engine.listeners += [partial(_forgiving, listener, tell) for listener in logs]
    screen = stack.enter_context(window.open_window())
    eyes = stack.enter_context(closing(Eyes(source, given, load_detector)))
    context = Context(engine, history, settings, data_folder(), eyes, is_demo=arguments.demo)
    asks_for_a_game = any((arguments.mode, arguments.opponent, arguments.rounds))
    if arguments.demo:
        first = "play"
    elif first == "title" and settings["welcomed"] == "no" and not asks_for_a_game:
        first = "practice"
    game = BoothGame(context, BoothRecord(home)) if arguments.booth else Game(context, first)
    game.overlay.level = int(arguments.debug)
    game.is_full_screen = arguments.fullscreen or arguments.booth
    window.run(screen, game)


def run(arguments: argparse.Namespace, first: Route = "title") -> None:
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
