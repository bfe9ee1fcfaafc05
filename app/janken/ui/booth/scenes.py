"""The booth's screens. None of them leads to a menu, and none waits for ever."""

import math
from functools import partial

from pygame import FRect

from janken.game.opponents import LADDER
from janken.game.rules import Result, hand_to
from janken.hands import HANDS, Hand, Observation
from janken.storage.history import ICONS
from janken.ui import camera_view, hud, theme, widgets
from janken.ui.booth.visits import SOLO_ZONE, Visits
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.scenes.base import Scene
from janken.ui.scenes.menu import Item, MenuScene
from janken.ui.scenes.play import PlayScene
from janken.ui.scenes.summary import SummaryScene
from janken.ui.theme import PANEL
from janken.ui.widgets import Call

AWAY_SECONDS = 3.0  # with no player in view, after which the next one may be somebody else
FORGOTTEN_SECONDS = 8.0
STALLED_SECONDS = 20.0  # with no round, though hands are in view
SUMMARY_SECONDS = 4.5
PICKING_SECONDS = 15.0
TURN_SECONDS = 2.0  # for each character of the attract loop
BOARD = FRect(PANEL.x, PANEL.y + 206, PANEL.w, PANEL.h - 206)


def draw_zone(canvas: Canvas, context: Context, visits: Visits, line: float) -> None:
    if context.eyes.can_see:
        picture, (left, top, right, bottom) = context.mirror.area, visits.zone
        corner = picture.x + left * picture.w, picture.y + top * picture.h
        canvas.box(
            FRect(corner, ((right - left) * picture.w, (bottom - top) * picture.h)),
            theme.GOLD,
            24,
            line,
        )


class AttractScene(Scene):
    frames_a_second = 15

    def __init__(self, context: Context, visits: Visits) -> None:
        super().__init__(context)
        self._visits = visits
        visits.next_visitor()
        context.eyes.look(far=visits.is_wide, idles=True)
        self._hold = self.new_hold(Hand.ROCK)

    def see(self, seen: Observation) -> None:
        if self._hold.see(seen):
            self._visits.present_at = self.context.now
            self.context.go("play")

    def update(self) -> None:
        self._visits.turn_day()

    def draw(self, canvas: Canvas) -> None:
        context, say, board = self.context, self.context.say, self._visits.board
        camera_view.draw_picture(canvas, context)
        draw_zone(canvas, context, self._visits, 6)
        camera_view.draw_hands(canvas, context)
        camera_view.draw_hold(canvas, context, self._hold)
        tally = f"{say('booth_people')}  {board.people} – {board.computer}  {say('booth_computer')}"
        name = "title" if self._visits.zone is SOLO_ZONE else f"mode_{context.first_mode}"
        has_tally = self._visits.keeps_score and (board.people or board.computer)
        canvas.text(tally if has_tally else say(name), theme.HEADER.center, 48)
        turn, seconds = divmod(context.now, TURN_SECONDS)
        stage = FRect(PANEL.topleft, (PANEL.w, BOARD.y - PANEL.y - 10))
        canvas.box(stage, theme.SLATE)
        has_thrown = seconds > 1.2
        lift = 0 if has_thrown or not context.is_lively else abs(math.sin(seconds * math.pi / 0.4))
        name, hand = LADDER[int(turn) % len(LADDER)], HANDS[int(turn) % len(HANDS)]
        canvas.face(name, (stage.x + 150, stage.centery), 170, "glad" if has_thrown else "keen")
        hud.draw_glove(canvas, stage, stage.right - 150, 230, hand, seconds - 1.2, lift)
        canvas.box(BOARD, theme.SLATE)
        if self._visits.keeps_score:
            self._draw_streaks(canvas)
        else:
            self._draw_rules(canvas)
        widgets.banner(canvas, Call(say("booth_invite"), say("booth_how")))

    def _draw_streaks(self, canvas: Canvas) -> None:
        say, streaks = self.context.say, self._visits.board.streaks
        canvas.text(
            say("booth_streaks"), (BOARD.centerx, BOARD.y + 26), 28, theme.GOLD, widest=BOARD.w - 20
        )
        for place, (_, streak, icon) in enumerate(streaks):
            y = BOARD.y + 74 + 50 * place
            canvas.text(str(place + 1), (BOARD.x + 60, y), 32, theme.MUTED)
            if icon:
                canvas.face(icon, (BOARD.x + 140, y), 50, "glad")
            else:
                canvas.drawing("star", (BOARD.x + 140, y), 42)
            canvas.text(say("booth_streak", streak), (BOARD.x + 200, y), 34, anchor="midleft")
        if not streaks:
            canvas.text(say("stats_empty"), BOARD.center, 30, theme.MUTED)

    def _draw_rules(self, canvas: Canvas) -> None:
        height = BOARD.h / len(HANDS)
        for place, hand in enumerate(HANDS):
            x, y = BOARD.centerx, BOARD.y + (place + 0.5) * height
            canvas.art(f"icon-{hand}", (x - 140, y), height)
            canvas.text(self.context.say("booth_beats"), (x, y), 44, theme.GOLD)
            canvas.art(f"icon-{hand_to(Result.LOSE, hand)}", (x + 140, y), height)


class BoothPlayScene(PlayScene):
    def __init__(self, context: Context, visits: Visits, *, resumes: bool = False) -> None:
        super().__init__(context, resumes=resumes)
        self._visits = visits
        self._played_at = context.now

    @property
    def _lacks_a_player(self) -> bool:
        seats = self.engine.mode.seats
        return 0 < len(seats.absent) < len(seats.playing)

    @property
    def heeds_paper(self) -> bool:
        """Only while the screen says so, or a throw that was not judged would end the game."""
        return super().heeds_paper and self._lacks_a_player

    @property
    def leaving_hint(self) -> str:
        return self.context.say("booth_leave") if self._lacks_a_player else ""

    def back(self) -> None:
        self.context.go("title")

    def see(self, seen: Observation) -> None:
        super().see(seen)
        if any(seat.hand and seat.hand.shape for seat in self.engine.mode.seats.playing):
            self._visits.present_at = self.context.now

    def update(self) -> None:
        super().update()
        context, engine = self.context, self.engine
        if engine.record and engine.record.result is not Result.VOID:
            self._played_at = max(self._played_at, engine.record.decided_at)
        if context.route or engine.is_game_over:
            return
        if context.now - self._played_at > STALLED_SECONDS:
            context.go("title")
        elif self._visits.away_for > AWAY_SECONDS:
            has_a_score = self._visits.visit.wins or any(any(r.hands) for r in engine.mode.records)
            context.go("pause" if has_a_score else "title")

    def draw_camera(self, canvas: Canvas) -> None:
        super().draw_camera(canvas)
        draw_zone(canvas, self.context, self._visits, 2)


class StillThereScene(Scene):
    """A newcomer holds up a fist, so that starts afresh. Carrying on takes another shape."""

    def __init__(self, context: Context, visits: Visits) -> None:
        super().__init__(context)
        self._visits = visits
        self._hold = self.new_hold(Hand.ROCK, Hand.SCISSORS, seconds=0.6)
        context.speak("booth_still_there")

    def see(self, seen: Observation) -> None:
        held = self._hold.see(seen)
        if held is Hand.ROCK:
            self._visits.next_visitor()
        if held:
            self._visits.present_at = self.context.now
            is_same_game = held is Hand.SCISSORS and not self.context.engine.is_game_over
            self.context.go("resume" if is_same_game else "play")

    def update(self) -> None:
        if self._visits.away_for > FORGOTTEN_SECONDS:
            self.context.go("title")

    def draw(self, canvas: Canvas) -> None:
        context = self.context
        camera_view.draw_picture(canvas, context)
        draw_zone(canvas, context, self._visits, 6)
        camera_view.draw_hold(canvas, context, self._hold)
        canvas.box(PANEL, theme.SLATE)
        canvas.art("icon-scissors", (PANEL.centerx, PANEL.y + 200), 320)
        canvas.text(context.say("menu_resume"), (PANEL.centerx, PANEL.y + 400), 48, theme.MINT)
        left = (FORGOTTEN_SECONDS - self._visits.away_for) / (FORGOTTEN_SECONDS - AWAY_SECONDS)
        canvas.bar(FRect(PANEL.x + 40, PANEL.bottom - 56, PANEL.w - 80, 22), left, theme.GOLD)
        widgets.banner(
            canvas, Call(context.say("booth_still_there"), context.say("booth_carry_on"))
        )


class BoothSummaryScene(SummaryScene):
    """A winner stays on for the next rung of the ladder. Anyone else makes room."""

    def __init__(self, context: Context, visits: Visits) -> None:
        super().__init__(context)
        self._visits = visits

    def items(self) -> list[Item]:
        return []

    def see(self, seen: Observation) -> None:
        if any(hand.shape for hand in seen.hands) and self._visits.away_for <= AWAY_SECONDS:
            self._visits.present_at = self.context.now

    def update(self) -> None:
        context, opponent = self.context, self.context.engine.mode.opponent
        if context.now - self.since < SUMMARY_SECONDS:
            return
        if opponent and self.summary.next_opponent and context.settings["opponent"] == "ladder":
            context.beaten.add(opponent.name)
            context.go("play" if self._visits.away_for <= AWAY_SECONDS else "pause")
        else:
            context.go("icons" if self._visits.is_on_board else "title")


class BoothIconScene(MenuScene):
    title = "booth_pick"

    def __init__(self, context: Context, visits: Visits) -> None:
        super().__init__(context)
        self._visits, self._since = visits, context.now
        context.speak("menu_icons")

    def items(self) -> list[Item]:
        return [Item(self.context.say(icon), partial(self._pick, icon), icon) for icon in ICONS]

    def _pick(self, icon: str) -> None:
        self._visits.set_icon(icon)
        self.context.go("title")

    def update(self) -> None:
        now = self.context.now
        if self.hold.track:
            self._visits.present_at = now
        if now - self._since > PICKING_SECONDS or self._visits.away_for > FORGOTTEN_SECONDS:
            self.context.go("title")
