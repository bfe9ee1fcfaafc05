"""Teaching it a hand: ask, photograph, learn. Photos are stored only once the player has agreed."""

import math
from functools import partial

from pygame import FRect

from janken.errors import INSTALL_TRAINING
from janken.hands import HANDS, Hand, Observation
from janken.storage.lessons import Teacher, can_train
from janken.ui import theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.base import Scene
from janken.ui.scenes.menu import Item, MenuScene
from janken.ui.theme import PANEL
from janken.vision.capture.sources import Frame
from janken.vision.framing import shrunk_to
from janken.vision.photos import write_photo
from janken.vision.teaching.labelling import guide_box

PHOTOS_PER_HAND = 24
PHOTOS = PHOTOS_PER_HAND * len(HANDS)
READY_SECONDS = 3.0
PHOTO_SECONDS = 0.18
PHOTO_SIDE = 640
READING_SECONDS = 6.0
PROGRESS = FRect(PANEL.x + 30, PANEL.y + 440, PANEL.w - 60, 22)


class TeachScene(MenuScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._can_train = can_train()

    def items(self) -> list[Item]:
        start: Item = self.context.say("teach_start"), partial(self.context.go, "lesson")
        return [start, self.back_item()] if self._can_train else [self.back_item()]

    def draw(self, canvas: Canvas) -> None:
        say = self.context.say
        widgets.heading(canvas, say("title"))
        widgets.camera_picture(canvas, self.context)
        self.draw_menu(canvas)
        self.draw_hand_controls(canvas)
        canvas.art("icon-paper", (PANEL.centerx, PANEL.y + 215), 280)
        lines = [say("teach_intro", PHOTOS), say("teach_private")]
        widgets.message(
            canvas,
            say("menu_teach"),
            lines if self._can_train else [say("teach_needs_torch"), INSTALL_TRAINING],
        )


class LessonScene(Scene):
    """The photos are written only when all are taken, so leaving early stores nothing."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._frames: list[Frame] = []
        self._due = context.now + READY_SECONDS

    @property
    def _hand(self) -> Hand:
        return HANDS[min(len(self._frames), PHOTOS - 1) // PHOTOS_PER_HAND]

    def interrupt(self) -> None:
        self._due = self.context.now + READY_SECONDS

    def update(self) -> None:
        context, frame = self.context, self.context.pipeline.frame
        if not context.can_see or not frame:
            self.interrupt()
        elif frame.captured_at >= self._due and len(self._frames) < PHOTOS:
            self._frames.append(Frame(shrunk_to(frame.picture, PHOTO_SIDE), frame.captured_at))
            is_hand_done = len(self._frames) % PHOTOS_PER_HAND == 0
            self._due = frame.captured_at + (READY_SECONDS if is_hand_done else PHOTO_SECONDS)
            context.sounds.play("win" if is_hand_done else "move")
            if len(self._frames) == PHOTOS:
                self._store()

    def _store(self) -> None:
        folder = self.context.taught.new_lesson_folder()
        try:
            for number, frame in enumerate(self._frames):
                file = folder / HANDS[number // PHOTOS_PER_HAND] / f"{number:02}.jpg"
                write_photo(file, frame.picture)
        except OSError as error:
            self.context.to_menu()
            self.context.tell("memory_unwritable", error)
        else:
            self.context.go("learning")

    def draw(self, canvas: Canvas) -> None:
        context, say = self.context, self.context.say
        widgets.heading(canvas, say("menu_teach"))
        canvas.box(PANEL, theme.SLATE)
        canvas.art(f"icon-{self._hand}", (PANEL.centerx, PANEL.y + 200), 320)
        canvas.bar(PROGRESS, len(self._frames) / PHOTOS, theme.GOLD)
        canvas.text(f"{len(self._frames)} / {PHOTOS}", (PANEL.centerx, PROGRESS.bottom + 40), 30)
        if not context.can_see:
            widgets.camera_view(canvas, context)
            return
        widgets.camera_picture(canvas, context)
        guide = context.mirror.place_of(guide_box(context.mirror.area.w / context.mirror.area.h))
        wait = self._due - context.now
        is_waiting = wait > 2 * PHOTO_SECONDS
        canvas.box(guide, theme.WHITE if is_waiting else theme.GOLD, 20, 6)
        if is_waiting:
            canvas.disc(guide.midtop, 34, theme.NIGHT)
            canvas.text(str(int(min(wait, READY_SECONDS - 0.1)) + 1), guide.midtop, 44, theme.GOLD)
        widgets.prompt(canvas, say("teach_show", say(self._hand)), say("teach_turn"))


class LearningScene(MenuScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._teacher, self._is_done = Teacher(context.taught.photos), False
        self._read_at = math.inf

    def items(self) -> list[Item]:
        return [self.back_item()]

    def see(self, seen: Observation) -> None:
        if self.context.now > self._read_at:  # a stray fist must not throw a minute's work away
            super().see(seen)

    def update(self) -> None:
        verdict = self._teacher.verdict
        if not self._is_done and (verdict or self._teacher.failure):
            self._is_done, self.hold = True, self.new_hold(Hand.ROCK)
            self._read_at = self.context.now + READING_SECONDS
            is_better = bool(verdict and verdict.is_better)
            self.context.sounds.play("fanfare" if is_better else "void")
            if is_better:
                self.context.use_taught(True)

    def leave(self) -> None:
        self._teacher.stop()

    def draw(self, canvas: Canvas) -> None:
        say, teacher, verdict = self.context.say, self._teacher, self._teacher.verdict
        widgets.heading(canvas, say("menu_teach"))
        widgets.camera_picture(canvas, self.context)
        self.draw_menu(canvas)
        canvas.art("icon-paper", (PANEL.centerx, PANEL.y + 215), 280)
        canvas.bar(PROGRESS, teacher.progress, theme.GOLD)
        if self._is_done:
            self.draw_hand_controls(canvas)
        if verdict:
            lines = [
                say("teach_before", verdict.right_before, verdict.held_back),
                say("teach_after", verdict.right_after, verdict.held_back),
                say("teach_held_back"),
                *([] if verdict.is_better else [say("teach_again")]),
            ]
            widgets.message(
                canvas, say("teach_better" if verdict.is_better else "teach_no_better"), lines
            )
        elif teacher.failure:
            widgets.message(canvas, say("teach_failed"), [teacher.failure], theme.CORAL)
        else:
            stage = f"{teacher.progress:.0%}" if teacher.progress else say("teach_preparing")
            widgets.message(canvas, say("teach_learning"), [stage])
