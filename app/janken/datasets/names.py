"""Classes are matched by name, because exports reorder them."""

from collections.abc import Mapping
from pathlib import Path

from janken.errors import InputError
from janken.hands import CLASSES

IGNORE = "ignore"
_OTHER_NAMES = {
    "rock": ("guu", "gu", "グー"),
    "paper": ("paa", "pa", "パー"),
    "scissors": ("scissor", "choki", "チョキ"),
    "other": (),
}


class ClassNames:
    """Collects the names that it does not know, so that one error can list them all."""

    def __init__(self, mapping: Mapping[str, str]) -> None:
        self._known = {alias: name for name in CLASSES for alias in (name, *_OTHER_NAMES[name])}
        self._unknown: set[str] = set()
        for theirs, ours in mapping.items():
            if ours.casefold() not in (*self._known, IGNORE):
                raise InputError(f"--map {theirs}={ours}: map to {', '.join(CLASSES)} or {IGNORE}")
        targets = {
            k.strip().casefold(): self._known.get(v.casefold(), IGNORE) for k, v in mapping.items()
        }
        self._known |= targets

    def knows(self, name: str) -> bool:
        return name.strip().casefold() in self._known

    def label(self, name: str) -> int | None:
        if not self.knows(name):
            self._unknown.add(name)
        ours = self._known.get(name.strip().casefold(), IGNORE)
        return None if ours == IGNORE else CLASSES.index(ours)

    def refuse_unknown(self, data: Path) -> None:
        if names := sorted(self._unknown):
            listed = ", ".join(map(repr, names[:20])) + (" and more" if len(names) > 20 else "")
            raise InputError(
                f"{data}: unknown classes {listed}; map each to {', '.join(CLASSES)} or {IGNORE}, "
                f"as in --map {names[0] + '=other'!r}"
            )
