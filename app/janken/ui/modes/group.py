"""A group: a coloured seat for each player, and who is still in."""

from collections.abc import Iterable

from pygame import FRect

from janken.game.modes.base import Record
from janken.game.modes.group import Group
from janken.game.rules import Result
from janken.game.seats import MOST_SEATS, Seat
from janken.hands import TrackedHand
from janken.ui import theme, widgets
from janken.ui.camera_view import Tag
from janken.ui.canvas import Canvas
from janken.ui.modes.base import Summary, View
from janken.ui.widgets import Call

FACES = ("pig", "cat", "chick", "frog", "bunny", "panda")  # to go with the seats' colours


class GroupView(View[Group]):
    camera, panel = theme.WIDE_CAMERA, theme.NARROW_PANEL
    throw_keys = ()

    def seat_name(self, seat: Seat) -> str:
        return self.say(f"seat_{seat.number}")

    def tag(self, seat: Seat, hand: TrackedHand) -> Tag:
        return self.seat_name(seat), theme.OF_SEAT[seat.number]

    def draw_header(self, canvas: Canvas) -> None:
        super().draw_header(canvas)
        if not self.mode.is_over:
            widgets.subheading(canvas, self.say(self._goal))

    @property
    def _goal(self) -> str:
        return f"group_find_{self.mode.pick}"

    def draw_panel(self, canvas: Canvas, shown: Record | None, lift: float) -> None:
        self._draw_seats(canvas, self.panel, shown)

    def _draw_seats(self, canvas: Canvas, area: FRect, shown: Record | None) -> None:
        seats = self.mode.seats.all
        height = min(area.h / len(seats), self.panel.h / (MOST_SEATS - 1))
        for place, seat in enumerate(seats):
            row = FRect(area.x, area.y + place * height, area.w, height - 6)
            is_leaving = bool(shown and place in shown.leaving)
            is_in = seat.last is not None and not seat.is_out and not is_leaving
            canvas.box(row, theme.OF_SEAT[seat.number] if is_in else theme.SLATE)
            if not seat.last:
                canvas.text("?", row.center, 44, theme.DIM)
                continue
            out_mood, in_mood = ("sad", "glad") if self.mode.pick == "winner" else ("glad", "sad")
            mood = out_mood if not is_in else in_mood if shown and shown.leaving else "calm"
            canvas.face(FACES[seat.number], (row.x + 46, row.centery), row.h - 6, mood)
            ink = theme.NIGHT if is_in else theme.DIM
            canvas.text(self.seat_name(seat), (row.x + 96, row.centery), 32, ink, "midleft", 140)
            if shown and place < len(shown.hands) and (hand := shown.hands[place]):
                canvas.art(f"icon-{hand}", (row.right - 44, row.centery), row.h - 4)
            elif shown and place in shown.ruling.unread:
                canvas.text("?", (row.right - 44, row.centery), 48, ink)

    def _names(self, places: Iterable[int]) -> str:
        seats = self.mode.seats.all
        return self.say("and").join(self.seat_name(seats[p]) for p in places if p < len(seats))

    def _unread(self, record: Record) -> str:
        unread = record.ruling.unread
        return self.say("group_unread", self._names(unread)) if unread else ""

    def verdict(self, record: Record) -> Call:
        if record.leaving:
            is_out = self.mode.pick == "winner"
            key, mark = ("group_out", Result.LOSE) if is_out else ("group_safe", Result.WIN)
            headline = self.say(key, self._names(record.leaving))
            return Call(headline, self._unread(record), mark, "group_some_out")
        if record.result is Result.DRAW:
            return Call(self.say("draw"), self._unread(record), Result.DRAW, "draw")
        if self.mode.seats.has_vacancy and record.ruling.unread:
            return Call(self.say("waiting_other"), self.say("void"), "void", "waiting_other")
        if record.result is Result.VOID and record.ruling.unread:
            return Call(self._unread(record), self.say("group_all_stay"), "void", "group_all_stay")
        return super().verdict(record)

    def summary(self) -> Summary:
        seat, has_won = self.mode.last_standing, self.mode.pick == "winner"
        headline = self.say(f"group_{self.mode.pick}", self.seat_name(seat))
        mark, spoken = (Result.WIN, "group_decided") if has_won else (Result.DRAW, "group_picked")
        face = FACES[seat.number], "glad" if has_won else "surprised"
        named = (seat.last, self.tag(seat, seat.last)) if seat.last else None
        return Summary(Call(headline, "", mark, spoken), face=face, named=named)
