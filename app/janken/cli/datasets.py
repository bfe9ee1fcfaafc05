"""Opens data sets for the commands, which all show the same problems."""

import argparse
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from janken.datasets.opening import DataSet
    from janken.datasets.records import LabelledPhoto

PRINTED_PROBLEMS = 20


def _exit(number: int, _frame: object) -> NoReturn:
    sys.exit(128 + number)


@contextmanager
def opened(arguments: argparse.Namespace) -> Iterator[list[DataSet]]:
    """Meanwhile TERM and HUP end the program tidily, so that its temporary files are removed."""
    import cv2

    from janken.datasets.opening import open_data

    cv2.setNumThreads(1)  # each core has a photo of its own
    with ExitStack() as stack:
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
                stack.callback(signal.signal, number, signal.signal(number, _exit))
        yield stack.enter_context(open_data(arguments.data, dict(arguments.map)))


def problem_lines(problems: Sequence[str]) -> list[str]:
    lines = [f"    {problem}" for problem in problems[:PRINTED_PROBLEMS]]
    if (more := len(problems) - PRINTED_PROBLEMS) > 0:
        lines.append(f"    and {more} more, which `janken data --json` lists")
    return lines


def show_problems(sets: Sequence[DataSet]) -> None:
    for data in sets:
        if data.problems:
            title = f"{data.path}: problems: {len(data.problems)}"
            print(title, *problem_lines(data.problems), sep="\n", file=sys.stderr)


def boxed(
    data: DataSet, photos: Sequence[LabelledPhoto], *, quiet: bool = False
) -> list[LabelledPhoto]:
    """Boxes the whole photos among them with the shipped model, and says so."""
    from janken.datasets.boxing import with_model_boxes

    whole = [photo.path for photo in photos if photo.is_unboxed]
    kept = with_model_boxes(photos)
    if whole and not quiet:
        dropped = sorted(set(whole) - {photo.path for photo in kept})
        print(
            f"{data.path}: boxed {len(whole) - len(dropped)} of {len(whole)} whole photos with the "
            "shipped model, so those boxes are model-labelled"
        )
        reason = "what the shipped model sees does not fit its folder, so it is left out"
        for path in dropped[:PRINTED_PROBLEMS]:
            print(data.as_given(f"    {path}: {reason}"), file=sys.stderr)
    return kept
