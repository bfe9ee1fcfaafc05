"""The registry of the modes' views. Their rules are in `game/modes/`."""

from typing import Any

from janken.ui.modes import drill, duel, group, king, match
from janken.ui.modes.base import View

VIEWS: dict[str, type[View[Any]]] = {
    "match": match.MatchView,
    "duel": duel.DuelView,
    "drill": drill.DrillView,
    "group": group.GroupView,
    "king": king.KingView,
}
