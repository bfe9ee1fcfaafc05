from dataclasses import dataclass

from janken.errors import InputError


class LessonError(InputError): ...


@dataclass(frozen=True)
class Verdict:
    held_back: int
    right_before: int
    right_after: int
    is_better: bool


def teach(): ...
