"""Teaching it a hand: ask, photograph, learn. Photos are stored only once the player has agreed."""

import math
import threading
from concurrent.futures import Future
from functools import partial

from pygame import FRect

from janken.files import write_atomically
from janken.hands import HANDS, Hand, Observation
from janken.ui import camera_view, theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.base import Scene
from janken.ui.scenes.menu import Item, MenuScene
from janken.ui.theme import PANEL
from janken.ui.widgets import Call
from janken.vision.capture.sources import Frame
from janken.vision.framing import shrunk_to
from janken.vision.photos import write_photo
from janken.vision.teaching.labelling import guide_box
from janken.vision.teaching.lesson import LessonError, Verdict, teach

PHOTOS_PER_HAND = 24
PHOTOS = PHOTOS_PER_HAND * len(HANDS)
READY_SECONDS = 3.0
PHOTO_SECONDS = 0.15
PHOTO_SIDE = 640
READING_SECONDS = 3.0
WORDS = FRect(PANEL.x, PANEL.y + 20, PANEL.w, 340)
PROGRESS = FRect(PANEL.x + 30, PANEL.y + 390, PANEL.w - 60, 22)


class TeachScene(MenuScene):
    title = "menu_teach"

    def items(self) -> list[Item]:
        start = Item(self.context.say("teach_start"), partial(self.context.go, "lesson"))
        return [start, self.back_item()]

    def draw_menu(self, canvas: Canvas) -> None:
        super().draw_menu(canvas)
        say = self.context.say
        widgets.message(
            canvas, WORDS, say("menu_teach"), [say("teach_intro", PHOTOS), say("teach_private")]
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
        context, frame = self.context, self.context.eyes.pipeline.frame
        if not context.eyes.can_see or not frame:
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
            self.context.tell("unwritable", error)
        else:
            self.context.go("learning")

    def draw(self, canvas: Canvas) -> None:
        context, say = self.context, self.context.say
        widgets.heading(canvas, say("menu_teach"))
        canvas.box(PANEL, theme.SLATE)
        canvas.art(f"icon-{self._hand}", (PANEL.centerx, PANEL.y + 190), 320)
        canvas.bar(PROGRESS, len(self._frames) / PHOTOS, theme.GOLD)
        canvas.text(f"{len(self._frames)} / {PHOTOS}", (PANEL.centerx, PROGRESS.bottom + 40), 30)
        camera_view.draw_picture(canvas, context)
        if not context.eyes.can_see:
            return
        guide = context.mirror.place_of(guide_box(context.mirror.area.w / context.mirror.area.h))
        wait = self._due - context.now
        is_waiting = wait > 2 * PHOTO_SECONDS
        canvas.box(guide, theme.WHITE if is_waiting else theme.GOLD, 20, 6)
        if is_waiting:
            canvas.disc(guide.midtop, 34, theme.NIGHT)
            canvas.text(str(int(min(wait, READY_SECONDS - 0.1)) + 1), guide.midtop, 44, theme.GOLD)
        widgets.banner(canvas, Call(say("teach_show", say(self._hand)), say("teach_turn")))


class LearningScene(MenuScene):
    """Learning is done in memory, so that however it ends no copy of a photo is left."""

    title = "menu_teach"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._job: Future[tuple[bytes, Verdict]] = Future()
        self._outcome: tuple[str, list[str]] | None = None
        self._read_at = math.inf
        threading.Thread(target=self._learn, name="teacher", daemon=True).start()

    def _learn(self) -> None:
        eyes, photos = self.context.eyes, self.context.taught.photos
        try:
            self._job.set_result(teach(eyes.shipped, eyes.detector, photos, is_guided=True))
        except Exception as error:  # shown on the screen
            self._job.set_exception(error)

    def items(self) -> list[Item]:
        return [self.back_item()]

    def see(self, seen: Observation) -> None:
        if self.context.now > self._read_at:  # a stray fist must not throw the lesson away
            super().see(seen)

    def update(self) -> None:
        if self._outcome or not self._job.done():
            return
        context, say = self.context, self.context.say
        self.hold, self._read_at = self.new_hold(Hand.ROCK), context.now + READING_SECONDS
        try:
            self._outcome = self._adopt(*self._job.result())
        except LessonError as error:
            self._outcome = (
                "teach_failed",
                [say(error.key, *map(say, error.hands)), say("teach_again")],
            )
        except Exception as error:
            self._outcome = "teach_failed", [str(error)]
        context.sounds.play("fanfare" if self._outcome[0] == "teach_better" else "void")

    def _adopt(self, weights: bytes, verdict: Verdict) -> tuple[str, list[str]]:
        context, say = self.context, self.context.say
        if verdict.is_better:
            write_atomically(context.taught.weights, weights)
            context.settings["weights"] = "taught"
            context.load_player()
        return "teach_better" if verdict.is_better else "teach_no_better", [
            say("teach_before", verdict.right_before, verdict.held_back),
            say("teach_after", verdict.right_after, verdict.held_back),
            say("teach_held_back" if verdict.is_better else "teach_again"),
        ]

    def draw_menu(self, canvas: Canvas) -> None:
        super().draw_menu(canvas)
        key, lines = self._outcome or ("teach_learning", [])
        widgets.message(canvas, WORDS, self.context.say(key), lines)

    def draw_prompt(self, canvas: Canvas) -> None:
        if self._outcome:
            super().draw_prompt(canvas)
