"""The command line. Each command's module imports what is heavy only when it runs."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from janken import __version__
from janken.cli.environment import configure_libraries
from janken.errors import NEEDS_TRAINING, InputError, missing_runtime

COMMANDS = {
    "detect": "box the hands in photos, folders and clips",
    "bench": "time the work that the game does on each frame",
    "cameras": "list the cameras by name",
    "doctor": "check the camera, speed and sound, for a bug report",
    "stats": "open the game at its statistics",
    "teach": "teach it your own hand",
    "train": "train or fine-tune a detector",
    "eval": "measure weights on labelled photos",
    "export": "write ONNX, in float or int8",
    "import": "convert the Darknet-53 experiment's checkpoint",
    "data": "check a data set and draw its labels",
}
MODULES = {"eval": "evaluate", "import": "convert"}
TRAINING_PACKAGES = frozenset(
    {"torch", "torchvision", "timm", "onnx", "safetensors", "moderngl", "matplotlib", "sklearn"}
)
INTERRUPTED = 130
INSTALL = "install Janken with Python 3.14, as its README says"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _parse(words: list[str]) -> argparse.Namespace:
    if words and words[0] in COMMANDS:
        name, *words = words
        parser = _Parser(prog=f"janken {name}", description=COMMANDS[name])
    else:
        name = "play"
        parser = _Parser(
            prog="janken",
            description="Rock-paper-scissors through a webcam. With no command, it plays.",
            epilog="commands:\n" + "\n".join(f"  {n:9} {about}" for n, about in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("--version", action="version", version=f"janken {__version__}")
    command = importlib.import_module(f"janken.cli.{MODULES.get(name, name)}")
    command.add_arguments(parser)
    parser.set_defaults(run=command.run)
    arguments, extra = parser.parse_known_args(words)
    if extra and name == "play" and not extra[0].startswith("-"):
        parser.error(
            f"unexpected '{extra[0]}'; a command comes first, one of: {', '.join(COMMANDS)}"
        )
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    return arguments


def complain(message: object) -> int:
    print("janken:", " ".join(str(message).splitlines()), file=sys.stderr)
    return 1


def main(words: Sequence[str] | None = None) -> int:
    if sys.version_info < (3, 14):  # noqa: UP036, a clone is run with whatever Python is at hand
        return complain(f"this Python is too old; {INSTALL}")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file's name may not fit the output's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = _parse(list(sys.argv[1:] if words is None else words))
        configure_libraries()
        return int(arguments.run(arguments) or 0)
    except InputError as error:
        return complain(error)
    except BrokenPipeError:  # the reader has all that it wants, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in TRAINING_PACKAGES:
            return complain(f"{error}; {INSTALL}")
        return complain(NEEDS_TRAINING)
    except ImportError as error:
        if not (advice := missing_runtime(error)):
            raise
        return complain(advice)
    except KeyboardInterrupt:
        return INTERRUPTED
