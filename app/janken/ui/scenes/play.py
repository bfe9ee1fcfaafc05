"""Runs a match or a drill: input, pauses and sound."""

import pygame

from janken.game.gestures import Hold
from janken.game.modes.base import Record
from janken.game.modes.drill import Drill
from janken.game.modes.match import Match
from janken.game.players import LEFT, RIGHT
from janken.game.referee import Fault
from janken.hands import Hand, Observation
from janken.ui import calls, hud, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.base import Scene
from janken.ui.scenes.menu import CHOOSING_KEYS

THROW_KEYS = {
    **dict.fromkeys((pygame.K_r, pygame.K_1), (LEFT, Hand.ROCK)),
    **dict.fromkeys((pygame.K_p, pygame.K_2), (LEFT, Hand.PAPER)),
    **dict.fromkeys((pygame.K_s, pygame.K_3), (LEFT, Hand.SCISSORS)),
    pygame.K_8: (RIGHT, Hand.ROCK),
    pygame.K_9: (RIGHT, Hand.PAPER),
    pygame.K_0: (RIGHT, Hand.SCISSORS),
}
ABSENT_ROUNDS = 3  # with nobody there for this many, the game waits


class PlayScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.contest = context.session.new_contest()
        self.waiting: Hold | None = None  # for the player to come back
        self._has_begun = False
        self._beats_heard = self._absences = 0
        self._show_keys()

    @property
    def players(self) -> list[int]:
        return [track for referee in self.contest.round.referees for track in referee.player.tracks]

    @property
    def may_quit(self) -> bool:
        return self.contest.has_shown_result(self.context.now) or not self._has_begun

    @property
    def _can_play(self) -> bool:
        return self.context.by_keyboard or self.context.can_see

    def _show_keys(self) -> None:
        if self.context.by_keyboard:
            self.keys = "keys_duel" if self.contest.mode == "duel" else "keys_throw"

    def see(self, seen: Observation) -> None:
        if self.waiting and self.waiting.see(seen):
            self.waiting = None
        if not self.context.by_keyboard:
            self.contest.see(seen)

    def press(self, key: int) -> None:
        context = self.context
        if key in CHOOSING_KEYS:
            self.waiting = None
        elif key == pygame.K_k and not context.can_see:
            context.by_keyboard, self.waiting = True, None
            self._show_keys()
        elif key in THROW_KEYS and context.by_keyboard:
            self.contest.press(*THROW_KEYS[key], context.now)

    def interrupt(self) -> None:
        if self._has_begun:
            self.contest.call_off(Fault.INTERRUPTED)

    def update(self) -> None:
        context, contest = self.context, self.contest
        if not self._has_begun:
            if not self._can_play or context.session.is_finished:
                return
            self._has_begun = True
            context.session.open_round(contest, context.now)
        if not self._can_play:
            contest.call_off(Fault.CAMERA)
        if record := context.session.tick(contest, context.now, by_keyboard=context.by_keyboard):
            self._announce(record)
        elif not contest.record:
            self._sound_beats()
        elif contest.has_shown_result(context.now) and not context.session.is_finished:
            self._move_on()

    def _sound_beats(self) -> None:
        chant = self.contest.round.chant
        fallen = sum(beat.at <= self.context.now for beat in chant)
        if fallen > self._beats_heard:
            self.context.sounds.play("pon" if fallen == len(chant) else "beat")
        self._beats_heard = fallen

    def _announce(self, record: Record) -> None:
        context, contest = self.context, self.contest
        context.sounds.play(calls.mark_of(record, contest.mode))
        is_absent = record.ruling.fault is Fault.NO_HAND or (
            context.by_keyboard and not record.player
        )
        self._absences = self._absences + 1 if is_absent else 0
        if self._absences >= ABSENT_ROUNDS and context.session.round_limit is None:
            self.waiting, self._absences = Hold((Hand.ROCK,)), 0
        if contest.is_over and not context.session.demo:
            context.history.add(contest)  # now, so that quitting over the last result loses nothing

    def _move_on(self) -> None:
        context = self.context
        if self.contest.is_over:
            context.finished = self.contest
            context.go("summary")
        elif self._can_play and not self.waiting:
            context.session.open_round(self.contest, context.now)
            self._beats_heard = 0

    def draw(self, canvas: Canvas) -> None:
        context, contest = self.context, self.contest
        is_paused = not self._has_begun or contest.has_shown_result(context.now)
        if context.by_keyboard:
            hud.draw_keyboard_hands(canvas, context, contest)
        else:
            widgets.camera_view(canvas, context, None if is_paused else self.players)
        if isinstance(contest, Drill):
            hud.draw_drill(canvas, context, contest)
        elif isinstance(contest, Match):
            hud.draw_match(canvas, context, contest)
        if is_paused and self.waiting and self._can_play:
            widgets.hold_ring(canvas, context, self.waiting)
            widgets.prompt(
                canvas, context.say("press_to_go_on" if context.by_keyboard else "hold_to_go_on")
            )
        elif self._has_begun and self._can_play:
            calls.draw_call(canvas, context, contest)
