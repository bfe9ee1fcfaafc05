"""Play with no window, on the source's own clock, as fast as frames can be read."""

from collections.abc import Iterable

from janken.engine.session import Session
from janken.hands import Observation


def play_headless(observations: Iterable[Observation], session: Session) -> None:
    contest = session.new_contest()
    session.open_round(contest, 0.0)
    for seen in observations:
        now = seen.captured_at
        if contest.has_shown_result(now):
            contest = session.new_contest() if contest.is_over else contest
            session.open_round(contest, now)
        contest.see(seen)
        session.tick(contest, now)
        if session.is_finished:
            return
