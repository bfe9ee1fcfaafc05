"""The first run: light and distance, each hand once, and one round. No step waits for long."""

import cv2
from pygame import FRect, Vector2

from janken.game.gestures import GROUP_SIZE, NEAR_SIZE, Hold, nearest_raised
from janken.hands import HANDS, Observation
from janken.ui import camera_view, theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.base import Scene
from janken.ui.scenes.menu import CHOOSING_KEYS
from janken.ui.scenes.play import PlayScene
from janken.ui.theme import PANEL
from janken.ui.widgets import Call

LOOK_SECONDS, HAND_SECONDS, ROUND_SECONDS = 12.0, 7.0, 20.0  # the longest that each may take
STEADY_SECONDS, PRAISE_SECONDS = 0.6, 0.9
ADVICE_SECONDS = 3.0  # before the voice says another thing
DIMMEST = 50  # the picture's mean level
NEAREST = 0.8  # hand size, in frame heights
SKIP = FRect(PANEL.right - 184, PANEL.bottom - 66, 170, 52)


class PracticeScene(Scene):
    keys = "keys_skip"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._step, self._since = 0, context.now  # step 0 looks at the room; then each hand
        self._passed_at: float | None = None
        self._good_since, self._spoke_at, self._spoken = context.now, -ADVICE_SECONDS, ""
        self._is_bright, self._distance = True, "practice_look"
        self._hold = Hold(())

    def _skip(self) -> None:
        self.context.settings["welcomed"] = "yes"
        self.context.to_menu()

    def back(self) -> None:
        self._skip()

    def press(self, key: int) -> None:
        if key in CHOOSING_KEYS:
            self._skip()

    def point(self, at: Vector2, *, is_click: bool) -> None:
        if is_click and SKIP.collidepoint(at):
            self._skip()

    @property
    def _advice(self) -> str:
        if self._passed_at is not None:
            return "practice_good"
        if self._step:
            return f"practice_{HANDS[self._step - 1]}"
        return (self._distance or "practice_look") if self._is_bright else "practice_dark"

    def see(self, seen: Observation) -> None:
        frame, now = self.context.eyes.pipeline.frame, self.context.now
        if self._step:
            has_passed = bool(self._hold.see(seen))
        else:
            hand = nearest_raised(seen, GROUP_SIZE)
            self._is_bright = not frame or max(cv2.mean(frame.picture[::8, ::8])) >= DIMMEST
            self._distance = (
                "practice_look" if not hand
                else "practice_closer" if hand.size < 1.2 * NEAR_SIZE
                else "practice_back" if hand.size > NEAREST
                else ""
            )  # fmt: skip
            if self._distance or not self._is_bright:
                self._good_since = now
            has_passed = now - self._good_since > STEADY_SECONDS and now - self._since > 2.5
        if has_passed and self._passed_at is None:
            self._passed_at = now
            self.context.sounds.play("win")

    def update(self) -> None:
        context, now = self.context, self.context.now
        if context.eyes.has_no_camera and not self._step:
            context.go("title")  # which says what is wrong, and offers the keyboard and the demo
            return
        if not context.eyes.can_see:
            self._since = now
            return
        may_speak = self._step or self._passed_at or now - self._spoke_at > ADVICE_SECONDS
        if self._advice != self._spoken and may_speak:
            self._spoken, self._spoke_at = self._advice, now
            context.speak(self._spoken)
        longest = self._since + (HAND_SECONDS if self._step else LOOK_SECONDS)
        if now < (longest if self._passed_at is None else self._passed_at + PRAISE_SECONDS):
            return
        if self._step == len(HANDS):
            context.go("practice_round")
        else:
            self._hold = Hold((HANDS[self._step],), seconds=STEADY_SECONDS)
            self._step, self._since, self._passed_at = self._step + 1, now, None

    def draw(self, canvas: Canvas) -> None:
        context, say, has_passed = self.context, self.context.say, self._passed_at is not None
        widgets.heading(canvas, say("practice"))
        widgets.subheading(canvas, f"{self._step + 1} / {len(HANDS) + 2}")
        camera_view.draw_picture(canvas, context)
        camera_view.draw_hands(canvas, context)
        canvas.box(PANEL, theme.SLATE)
        canvas.box(SKIP, theme.RAISED)
        canvas.text(say("practice_skip"), SKIP.center, 26)
        canvas.face(
            "rocky", (PANEL.x + 90, PANEL.bottom - 84), 150, "glad" if has_passed else "calm"
        )
        if self._step:
            canvas.art(f"icon-{HANDS[self._step - 1]}", (PANEL.centerx, PANEL.y + 190), 340)
            if not has_passed:
                camera_view.draw_hold(canvas, context, self._hold)
        else:
            checks = {"practice_light": self._is_bright, "practice_distance": not self._distance}
            for row, (name, is_good) in enumerate(checks.items()):
                y = PANEL.y + 110 + 120 * row
                widgets.result_mark(canvas, "win" if is_good else "void", (PANEL.x + 120, y), 80)
                canvas.text(say(name), (PANEL.x + 200, y), 54, anchor="midleft")
        if context.eyes.can_see:
            widgets.banner(canvas, Call(say(self._advice), mark="win" if has_passed else ""))


class PracticeRoundScene(PlayScene):
    """One round of a match, which counts for nothing."""

    def __init__(self, context: Context) -> None:
        context.settings["welcomed"] = "yes"
        context.engine.choices.mode = "match"
        super().__init__(context)
        self._ends_at = context.now + ROUND_SECONDS

    @property
    def keys(self) -> str:  # type: ignore[override]
        return "keys_skip"

    def back(self) -> None:
        self.context.go("icons")

    def escape(self) -> bool:
        return True

    def press(self, key: int) -> None:
        if key in CHOOSING_KEYS:
            self.back()

    def update(self) -> None:
        engine, now = self.engine, self.context.now
        is_played = engine.record and engine.record.player and now >= engine.result_ends_at
        if is_played or (now > self._ends_at and not engine.round.has_begun):
            self.back()
        else:
            super().update()
