"""The registry of modes. Each has its rules in one file here, and its view in `ui/modes/`."""

from janken.game.modes import drill, duel, group, king, match
from janken.game.modes.base import Mode

MODES: dict[str, type[Mode]] = {
    "match": match.Match,
    "duel": duel.Duel,
    "drill": drill.Drill,
    "group": group.Group,
    "king": king.King,
}
