"""Play with no window, on the source's own clock, as fast as frames can be read."""

from collections.abc import Iterable

from app.hands import Observation
from app.sitting import Sitting


def play_headless(observations: Iterable[Observation], sitting: Sitting) -> None:
    contest = sitting.new_contest()
    sitting.open_round(contest, 0.0)
    for seen in observations:
        now = seen.captured_at
        if contest.has_shown_result(now):
            contest = sitting.new_contest() if contest.is_over else contest
            sitting.open_round(contest, now)
        contest.see(seen)
        sitting.tick(contest, now)
        if sitting.is_finished:
            return
