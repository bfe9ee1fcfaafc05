"""The end of a game."""

import math
from functools import partial

from pygame import FRect

from janken.game.rules import Result
from janken.hands import Hand, Observation
from janken.ui import theme, widgets
from janken.ui.camera_view import Tag
from janken.ui.canvas import Canvas
from janken.ui.celebration import celebrate
from janken.ui.context import Context
from janken.ui.modes import VIEWS
from janken.ui.scenes.menu import Item, MenuScene
from janken.ui.theme import PANEL

DEMO_SECONDS = 4.0
READING_SECONDS = 1.5  # a hand falls back into a fist by itself after the last throw
PROMPT_AFTER = 4.0
SAME_PLACE = 0.8  # hand sizes


class SummaryScene(MenuScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.view = VIEWS[context.engine.mode.name](context, context.engine.mode)
        self.summary, self.since = self.view.summary(), context.now
        call = self.summary.call
        context.sounds.play("fanfare" if call.mark == Result.WIN else call.mark or "draw")
        context.speak(call.spoken)
        context.speak(self.summary.remark, queued=True)
        if context.keeps_history:
            context.beaten = context.history.beaten(context.settings.player)

    def items(self) -> list[Item]:
        context, following = self.context, self.summary.next_opponent
        if following:
            return [
                Item(context.say("menu_next", context.say(following)), self._climb, following),
                self.back_item(),
            ]
        return [Item(context.say("menu_again"), partial(context.go, "play")), self.back_item()]

    def tags(self) -> dict[int, Tag]:
        """A named hand that was lost and found again is known by its place."""
        if not self.summary.named:
            return super().tags()
        (named, tag), hands = self.summary.named, self.context.seen.hands
        same = [hand for hand in hands if hand.track == named.track]
        near = [hand for hand in hands if hand.hands_away(named) < SAME_PLACE]
        return {hand.track: tag for hand in (same or near)[:1]}

    def _climb(self) -> None:
        self.context.settings["opponent"] = "ladder"
        self.context.go("play")

    def see(self, seen: Observation) -> None:
        if self.context.now - self.since < READING_SECONDS:
            self.hold = self.new_hold(Hand.ROCK, Hand.SCISSORS)
        elif not self.context.is_demo:
            super().see(seen)

    def update(self) -> None:
        if self.context.is_demo and self.context.now - self.since > DEMO_SECONDS:
            self.context.go("play")

    def draw(self, canvas: Canvas) -> None:
        context, summary, seconds = self.context, self.summary, self.context.now - self.since
        self.view.draw_header(canvas)
        self.draw_camera(canvas)
        self.draw_menu(canvas)
        is_won = summary.call.mark == Result.WIN
        if summary.remark:
            bubble = FRect(
                PANEL.x + 80 * is_won + 14, PANEL.y + 14, PANEL.w - 160 * is_won - 28, 66
            )
            widgets.bubble(
                canvas, bubble, context.say(summary.remark), PANEL.centerx + 60 + 70 * is_won
            )
        if summary.face:
            name, mood = summary.face
            hop = 12 * abs(math.sin(5 * seconds)) if context.is_lively else 0
            size = 230 - 36 * len(summary.lines)
            y = PANEL.y + 104 + size / 2
            if is_won and mood == "sad":  # the picture belongs to the winner
                canvas.face(name, (PANEL.centerx + 140, y - 20), 0.65 * size, mood)
                canvas.face(context.icon, (PANEL.centerx - 80, y - hop), size, "glad")
            else:
                canvas.face(name, (PANEL.centerx, y - hop), size, mood)
        for row, line in enumerate(reversed(summary.lines)):
            canvas.text(
                line, (PANEL.centerx, PANEL.y + 332 - 38 * row), 26, theme.SKY, widest=PANEL.w - 30
            )
        if seconds > PROMPT_AFTER and context.eyes.can_see and self.items() and not context.is_demo:
            self.draw_prompt(canvas)
        else:
            widgets.banner(canvas, summary.call)
        if is_won:
            celebrate(canvas, PANEL, seconds, is_lively=context.is_lively)
