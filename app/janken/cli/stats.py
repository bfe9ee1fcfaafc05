import argparse
import json

from janken.cli import complain, options, play


def add_arguments(parser: argparse.ArgumentParser) -> None:
    play.add_window_arguments(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    from janken.i18n import say
    from janken.storage.database import data_folder
    from janken.storage.history import History

    if not arguments.json:
        play.run(arguments, first="stats")
        return 0
    history = History(data_folder())
    for game in history.games():
        print(json.dumps(game))
    return max((complain(say("en", n.key, n.detail)) for n in history.notices), default=0)
