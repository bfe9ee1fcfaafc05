import argparse

from janken.cli import options
from janken.errors import InputError

add_arguments = options.add_backend


def run(arguments: argparse.Namespace) -> None:
    from janken.vision.capture.camera import list_cameras

    if not (names := list_cameras(arguments.backend)):
        raise InputError("no camera found")
    for index, name in names.items():
        print(index, name)
