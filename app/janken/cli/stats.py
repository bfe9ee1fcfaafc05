import argparse

from janken.cli import play

add_arguments = play.add_window_arguments


def run(arguments: argparse.Namespace) -> None:
    play.run(arguments, first="stats")
