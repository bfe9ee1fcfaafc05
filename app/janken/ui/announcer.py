"""Listens to the round loop, and speaks the chant and the results."""

import math
from typing import Any

from janken.engine.events import AnyEvent, BeatEvent, ResultEvent
from janken.ui.context import Context
from janken.ui.modes.base import View

ECHO_SECONDS = 0.7


class Announcer:
    def __init__(self, context: Context, view: View[Any]) -> None:
        self._context, self._view = context, view
        self._last_beat = BeatEvent(-math.inf, "", False)

    def __call__(self, event: AnyEvent) -> None:
        context = self._context
        if isinstance(event, BeatEvent):
            self._beat(event)
        elif isinstance(event, ResultEvent) and context.engine.record:
            call = self._view.verdict(context.engine.record)
            context.sounds.play(call.mark)
            context.speak(call.spoken, queued=True)  # after the chant's last word

    def _beat(self, beat: BeatEvent) -> None:
        context, before = self._context, self._last_beat
        self._last_beat = beat
        if beat.is_last and beat.word == before.word and beat.at - before.at < ECHO_SECONDS:
            return  # it was said as the fist landed, before that was known to be the throw
        context.sounds.play("pon" if beat.is_last else "beat")
        call = self._view.open_call()
        context.speak(call.spoken if call else f"chant_{beat.word}")
