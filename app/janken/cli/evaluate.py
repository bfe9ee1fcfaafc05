import argparse
import json
from pathlib import Path

from janken.cli import options
from janken.cli.weights import load_detector


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data(parser)
    options.add_weights(parser)
    parser.add_argument(
        "--all", action="store_true", help="the train folder too, not only valid and test"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write the confusion matrix and samples"
    )
    options.add_json(parser)
    options.add_force(parser)


def run(arguments: argparse.Namespace) -> None:
    from janken.datasets import report
    from janken.datasets.evaluation import evaluate
    from janken.datasets.opening import open_data
    from janken.files import refuse_to_overwrite

    for name in report.FILES if arguments.out else ():
        refuse_to_overwrite(arguments.out / name, arguments.force)
    networks = load_detector(arguments.weights).networks
    with open_data(arguments.data, dict(arguments.map)) as sets:
        result = evaluate(
            networks, [p for d in sets for p in (d.photos if arguments.all else d.to_measure)]
        )
    if arguments.out:
        report.write_report(result, arguments.out)
    print(json.dumps(result.figures()) if arguments.json else report.as_text(result))
