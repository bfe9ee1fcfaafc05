"""What the round loop tells its listeners. Times are in seconds of the source."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from janken.game.modes.base import Mode, Record, seconds
from janken.game.round import Round
from janken.game.rules import Result
from janken.hands import Hand


@dataclass(frozen=True)
class _Event:
    at: float

    def as_dict(self) -> dict[str, Any]:
        """As a line of `--events` has it."""
        values = {part.name: getattr(self, part.name) for part in fields(self)}
        more = values.pop("more", {})
        return {"kind": values["kind"]} | values | {"at": seconds(self.at)} | more


@dataclass(frozen=True)
class ChosenEvent(_Event):
    """The computer has fixed its hand for the next round."""

    computer: Hand
    kind: Literal["chosen"] = "chosen"


@dataclass(frozen=True)
class BeatEvent(_Event):
    word: str
    is_last: bool
    kind: Literal["beat"] = "beat"


@dataclass(frozen=True)
class ResultEvent(_Event):
    """It has the fields of a log line, those that only some modes add included."""

    round: int
    pon_at: float
    locked_at: float | None
    player: Hand | None
    computer: Hand | None
    result: Result
    more: Mapping[str, Any] = field(default_factory=dict)
    kind: Literal["result"] = "result"

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["more"][name]
        except KeyError:
            raise AttributeError(name) from None

    def log_line(self) -> dict[str, Any]:
        return {name: value for name, value in self.as_dict().items() if name not in ("kind", "at")}


@dataclass(frozen=True)
class UndoEvent(_Event):
    """The fist that was scored as rock has opened. A new result for the round follows."""

    round: int
    kind: Literal["undo"] = "undo"


@dataclass(frozen=True)
class MatchEndEvent(_Event):
    score: list[int]
    kind: Literal["match_end"] = "match_end"


Event = ChosenEvent | BeatEvent | ResultEvent | UndoEvent | MatchEndEvent


# These three stay inside the program.
@dataclass(frozen=True)
class RoundOpened:
    at: float
    round: Round


@dataclass(frozen=True)
class ChantStarted:
    at: float
    round: Round


@dataclass(frozen=True)
class RoundSettled:
    """Its result can no longer be undone."""

    at: float
    result: ResultEvent
    record: Record
    mode: Mode


AnyEvent = Event | RoundOpened | ChantStarted | RoundSettled
type Listener = Callable[[AnyEvent], None]
