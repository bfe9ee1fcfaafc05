"""Classes are matched by name, because exports reorder them."""

import re
from collections.abc import Mapping
from pathlib import Path

from janken.datasets.text import folded
from janken.errors import InputError
from janken.hands import CLASS_ALIASES, CLASSES

IGNORE, NO_HAND = "ignore", "none"
NO_HAND_FOLDERS = (NO_HAND, "nothing", "background", "empty")
MOST_LISTED = 20


class ClassNames:
    """Collects the names that it does not know, so that one error can list them all."""

    def __init__(self, mapping: Mapping[str, str]) -> None:
        self._known = {alias: name for name in CLASSES for alias in (name, *CLASS_ALIASES[name])}
        self._unknown: set[str] = set()
        targets = self._known | {IGNORE: IGNORE, NO_HAND: NO_HAND}
        for theirs, ours in mapping.items():
            if folded(ours) not in targets:
                raise InputError(
                    f"--map {theirs}={ours}: map to {', '.join(CLASSES)}, {NO_HAND} or {IGNORE}"
                )
            self._known[folded(theirs)] = targets[folded(ours)]

    def knows(self, name: str) -> bool:
        return folded(name) in self._known

    def meaning(self, name: str) -> str:
        return self._known.get(folded(name), folded(name))

    def is_no_hand_folder(self, name: str) -> bool:
        return self.meaning(name) in NO_HAND_FOLDERS

    def label(self, name: str) -> int | None:
        if not self.knows(name):
            self._unknown.add(name)
        ours = self.meaning(name)
        return CLASSES.index(ours) if ours in CLASSES else None

    def _hint(self, name: str) -> str:
        """In double quotes, which sh, cmd and PowerShell all take."""
        guesses = {self._known.get(word) for word in re.findall(r"[^\W\d_]+", folded(name))}
        guess = next((ours for ours in CLASSES if ours in guesses), "other")
        return f'--map "{name}={guess}"'

    def refuse_unknown(self, data: Path, what: str = "classes") -> None:
        if names := sorted(self._unknown):
            shown, more = names[:MOST_LISTED], " and more" if len(names) > MOST_LISTED else ""
            raise InputError(
                f"{data}: unknown {what} {', '.join(map(repr, shown))}{more}; map each to "
                f"{', '.join(CLASSES)} or {IGNORE}, as in {' '.join(map(self._hint, shown[:4]))}"
            )
