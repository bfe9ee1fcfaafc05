"""Any mode's rounds on the screen: it feeds the round loop, and draws what the mode's view says."""

import math
from functools import partial

import pygame

from janken.game.modes.base import Record
from janken.game.ruling import Fault
from janken.game.swing import Motion
from janken.hands import HANDS, Hand, Observation
from janken.ui import camera_view, hud, widgets
from janken.ui.announcer import Announcer
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.modes import VIEWS
from janken.ui.scenes.base import Scene
from janken.ui.scenes.menu import CHOOSING_KEYS, Item, MenuScene
from janken.ui.widgets import Call
from janken.vision.capture.demo import swing

PAUSING_SECONDS = 2.0
INVITING_AFTER = 4.0  # seconds of waiting, before the voice says what to do
GLOVE_SECONDS = 0.035  # the time constant with which the computer's fist follows the player's
UNANSWERED_ROUNDS = 3  # by keyboard, after which the game pauses


class PlayScene(Scene):
    def __init__(self, context: Context, *, resumes: bool = False) -> None:
        super().__init__(context)
        self.engine = context.engine
        view = VIEWS[self.engine.choices.mode]
        if resumes:
            self.engine.resume(context.now)
        else:
            context.new_game(view.greeting_seconds)
        self.view = view(context, self.engine.mode)
        self.engine.by_keyboard &= bool(self.view.throw_keys)
        self._announcer = Announcer(context, self.view)
        self.engine.listeners.append(self._announcer)
        self._pausing = self.new_hold(Hand.PAPER, seconds=PAUSING_SECONDS)
        self._lift, self._updated_at = 0.0, context.now
        self._waiting_since, self._invited_with = context.now, ""
        self._earlier_rounds = len(self.engine.mode.records)
        if not resumes:
            self.view.greet()

    @property
    def keys(self) -> str:  # type: ignore[override]
        if self.context.is_demo:
            return "keys_back"
        return self.view.key_hints if self.engine.by_keyboard else "keys_play"

    @property
    def players(self) -> list[int]:
        return [seat.hand.track for seat in self.engine.mode.seats.playing if seat.hand]

    @property
    def motion(self) -> Motion:
        return self.engine.round.motion

    @property
    def may_quit(self) -> bool:
        return self.context.now >= self.engine.result_ends_at

    @property
    def shown(self) -> Record | None:
        """A result stays until its pause is over, or until the next swing begins."""
        engine, played = self.engine, self.engine.round
        if played.ruling:
            return engine.record
        is_swinging = played.has_begun or len(played.conductor.spoken) > 1
        return None if is_swinging or self.context.now >= engine.result_ends_at else engine.record

    @property
    def _can_play(self) -> bool:
        return self.engine.by_keyboard or self.context.eyes.can_see

    @property
    def _is_waiting(self) -> bool:
        played = self.engine.round
        is_swinging = played.conductor.spoken and played.motion.strokes
        return not (self.shown or played.has_begun or is_swinging)

    @property
    def heeds_paper(self) -> bool:
        return self._is_waiting and not self.context.is_demo

    def leave(self) -> None:
        self.engine.finish(self.context.now)
        self.engine.listeners.remove(self._announcer)

    def back(self) -> None:
        """One key does not throw a game away."""
        if self.context.is_demo:
            super().back()
        else:
            self.engine.finish(self.context.now)
            self.context.go("summary" if self.engine.is_game_over else "pause")

    def escape(self) -> bool:
        is_at_stake = bool(self.engine.mode.records) and not self.context.is_demo
        if is_at_stake:
            self.back()
        return not is_at_stake

    def see(self, seen: Observation) -> None:
        self.engine.see(seen)
        if not self.heeds_paper:
            self._pausing = self.new_hold(Hand.PAPER, seconds=PAUSING_SECONDS)
        elif self._pausing.see(seen):
            self.back()

    def press(self, key: int) -> None:
        engine, letter = self.engine, pygame.key.name(key).upper()
        if key in CHOOSING_KEYS and not self.context.is_demo:
            self.back()
        elif engine.by_keyboard and len(letter) == 1:
            for place, letters in enumerate(self.view.throw_keys):
                letters += "" if place else "123RPS"
                if letter in letters:
                    engine.round.press(place, HANDS[letters.index(letter) % 3], self.context.now)

    def interrupt(self) -> None:
        self.engine.call_off(Fault.INTERRUPTED, self.context.now)

    def update(self) -> None:
        context, engine = self.context, self.engine
        if self._can_play:
            engine.tick(context.now)
        else:
            engine.call_off(Fault.CAMERA, context.now)
        self._swing_glove()
        self._invite()
        recent = engine.mode.records[self._earlier_rounds :][-UNANSWERED_ROUNDS:]
        is_unanswered = len(recent) == UNANSWERED_ROUNDS and not any(r.player for r in recent)
        if context.now >= engine.result_ends_at and not engine.is_finished:
            if engine.is_game_over:
                context.go("summary")
            elif engine.by_keyboard and is_unanswered and engine.round_limit is None:
                self.back()

    def _swing_glove(self) -> None:
        now, played = self.context.now, self.engine.round
        if chant := played.conductor.chant:
            target = swing([beat.at for beat in chant], now)
        else:
            target = played.motion.lift if played.follows and not self.shown else 0.0
        self._lift += (target - self._lift) * (
            1 - math.exp((self._updated_at - now) / GLOVE_SECONDS)
        )
        self._updated_at = now

    def _invite(self) -> None:
        now = self.context.now
        if not self._is_waiting or not self._can_play:
            self._waiting_since = now
        elif now - self._waiting_since > INVITING_AFTER:
            spoken = self._invitation().spoken
            if spoken != self._invited_with:  # once is enough
                self.context.speak(spoken, queued=True)
            self._waiting_since, self._invited_with = now, spoken

    def _invitation(self) -> Call:
        say, seats = self.context.say, self.engine.mode.seats
        if self.engine.by_keyboard:
            return Call(say("ready"))
        absent, present = seats.absent, len(seats.playing) - len(seats.absent)
        if not present:
            key = "invite_show" if len(seats.all) == 1 else "invite_join"
            return Call(say(key), self.leaving_hint, spoken=key)
        if any(seat.last is None for seat in absent):
            return Call(say("waiting_other"), self.leaving_hint, spoken="waiting_other")
        if absent:
            names = say("and").join(map(self.view.seat_name, absent))
            return Call(say("waiting_for", names), self.leaving_hint, spoken="invite_show")
        if not self.engine.round.follows:
            return Call(say("ready"), say("invite_joined", present) if present > 1 else "")
        detail = (
            "invite_swing_detail" if self.engine.choices.tempo == "follow" else "invite_hold_detail"
        )
        return Call(say("invite_swing"), say(detail), spoken="invite_swing")

    @property
    def leaving_hint(self) -> str:
        return self.context.say("hold_to_pause")

    def draw(self, canvas: Canvas) -> None:
        context, view, shown = self.context, self.view, self.shown
        if self.engine.by_keyboard:
            hud.draw_keyboard_hands(canvas, context, view.throw_keys, shown, self._lift)
        else:
            self.draw_camera(canvas)
        view.draw_header(canvas)
        view.draw_panel(canvas, shown, self._lift)
        if shown:
            widgets.banner(canvas, view.verdict(shown))
        elif not self._can_play:
            return
        elif self._is_waiting:
            widgets.banner(canvas, self._invitation())
        elif call := view.open_call():
            widgets.banner(canvas, call)
        else:
            hud.draw_chant(canvas, context, self.engine.round.conductor)

    def draw_camera(self, canvas: Canvas) -> None:
        context, view = self.context, self.view
        camera_view.draw_picture(canvas, context, view.camera)
        seats = self.engine.mode.seats.playing
        camera_view.draw_hands(
            canvas, context, {s.hand.track: view.tag(s, s.hand) for s in seats if s.hand}
        )
        camera_view.draw_hold(canvas, context, self._pausing)


class PauseScene(MenuScene):
    title = "menu_paused"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.sounds.hush()

    def items(self) -> list[Item]:
        context = self.context
        return [
            Item(context.say("menu_resume"), partial(context.go, "resume")),
            Item(context.say("menu_leave"), context.to_menu),
        ]

    def draw_menu(self, canvas: Canvas) -> None:
        super().draw_menu(canvas)
        context, panel = self.context, hud.STAGE
        canvas.face(context.icon, (panel.centerx, panel.y + 130), 200, "blink")
        score = " – ".join(map(str, context.engine.mode.score))
        canvas.text(
            "" if context.engine.mode.is_wide else score, (panel.centerx, panel.y + 290), 64
        )
