"""What stands about the picture in a match or a drill: score, computer's hand, last rounds."""

import math

from pygame import FRect

from janken.game.modes.base import Contest, Record
from janken.game.modes.drill import QUESTIONS, Drill
from janken.game.modes.match import WINS_NEEDED, Match
from janken.game.opponents import Robot
from janken.hands import HANDS, Hand
from janken.ui import theme, widgets
from janken.ui.calls import mark_of
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.theme import BANNER, CAMERA, HEADER, PANEL
from janken.vision.capture.demo import OPENING_SECONDS, opening_picture, swing

STAGE = FRect(PANEL.x, PANEL.y, PANEL.w, 400)
HISTORY = FRect(PANEL.x, STAGE.bottom + 12, PANEL.w, PANEL.h - STAGE.h - 12)
SHOWN_ROUNDS = 6


def _glove(canvas: Canvas, hand: Hand, opened_for: float, lift: float) -> None:
    canvas.surface.set_clip(canvas.rect(STAGE))
    name = opening_picture(hand, opened_for / OPENING_SECONDS)
    canvas.art(f"glove-{name}", (STAGE.centerx, STAGE.bottom - 170 - 40 * lift), 430)
    canvas.surface.set_clip(None)


def _history(canvas: Canvas, context: Context, contest: Contest, note: str) -> None:
    canvas.box(HISTORY, theme.SLATE)
    canvas.text(note, (HISTORY.centerx, HISTORY.y + 20), 16, theme.MUTED, widest=HISTORY.w - 20)
    if not contest.records:
        canvas.text(
            context.say("last_rounds"), (HISTORY.centerx, HISTORY.centery + 14), 22, theme.MUTED
        )
    for column, record in enumerate(contest.records[-SHOWN_ROUNDS:]):
        x = HISTORY.x + 42 + 68 * column
        for hand, y in ((record.rival, 64), (record.player, 156)):
            if hand:
                canvas.art(f"icon-{hand}", (x, HISTORY.y + y), 52)
        widgets.result_mark(canvas, mark_of(record), (x, HISTORY.y + 112), 26)


def _title(canvas: Canvas, context: Context, text: str) -> None:
    text = f"{context.say('demo')} ・ {text}" if context.session.demo else text
    canvas.text(text, HEADER.midright, 24, theme.MUTED, "midright", PANEL.w)


def draw_score(canvas: Canvas, context: Context, match: Match) -> None:
    names = ("you", match.opponent.name) if match.opponent else ("left", "right")
    x, y = CAMERA.centerx, HEADER.centery
    canvas.text("{} – {}".format(*match.score), (x, y), 52)
    for name, wins, side in zip(names, match.score, (-1, 1), strict=True):
        canvas.text(
            context.say(name), (x + 205 * side, y), 32, anchor="midleft" if side > 0 else "midright"
        )
        for pip in range(WINS_NEEDED):
            colour, line = (theme.GOLD, 0) if pip < wins else (theme.RAISED, 4)
            canvas.disc((x + side * (104 + 34 * pip), y + 2), 13, colour, line)


def draw_match(canvas: Canvas, context: Context, match: Match) -> None:
    draw_score(canvas, context, match)
    _title(canvas, context, context.say("first_to", WINS_NEEDED))
    canvas.box(STAGE, theme.SLATE)
    record, now = match.record, context.now
    if match.opponent is None:
        _duel_stage(canvas, context, record)
    elif record and record.rival and record.player:
        _glove(canvas, record.rival, now - record.decided_at, 0)
        canvas.text(context.say(record.rival), (STAGE.x + 20, STAGE.y + 32), 34, anchor="midleft")
    else:
        lift = 0 if record else swing([beat.at for beat in match.round.chant], now)
        _glove(canvas, Hand.ROCK, 0, lift + 0.06 * math.sin(2 * now))
    _history(canvas, context, match, _fairness(context, match))


def _fairness(context: Context, match: Match) -> str:
    record, sealed = match.record, match.commitment
    if isinstance(match.opponent, Robot):
        return context.say("robot_cheats")
    if not sealed:
        return context.say("duel_rows")
    return (
        context.say("unsealed", sealed.digest, sealed.text)
        if record
        else context.say("sealed", sealed.digest)
    )


def _duel_stage(canvas: Canvas, context: Context, record: Record | None) -> None:
    hands = (record.player, record.rival) if record else (None, None)
    for name, hand, side in zip(("left", "right"), hands, (-1, 1), strict=True):
        x = STAGE.centerx + 104 * side
        canvas.text(context.say(name), (x, STAGE.y + 46), 32)
        canvas.art(f"icon-{hand or Hand.ROCK}", (x, STAGE.centery), 200)
        canvas.text(context.say(hand) if hand else "?", (x, STAGE.bottom - 50), 34, theme.GOLD)
    if context.can_see or context.by_keyboard:
        for y in range(int(BANNER.bottom) + 12, int(CAMERA.bottom) - 20, 36):
            canvas.box(FRect(CAMERA.centerx - 2, y, 4, 20), theme.WHITE, 2)


def draw_drill(canvas: Canvas, context: Context, drill: Drill) -> None:
    score, now = drill.score, context.now
    widgets.heading(
        canvas,
        context.say("drill_score" if score.asked else "menu_drill", score.right, score.asked),
    )
    number = min(QUESTIONS, max(1, score.asked + (drill.record is None)))
    _title(canvas, context, context.say("question", number, QUESTIONS))
    canvas.box(STAGE, theme.SLATE)
    if drill.question:
        _glove(canvas, drill.question.shown, OPENING_SECONDS, 0)
        if not drill.record:
            left = 1 - (now - drill.round.pon_at) / drill.round.timing.void
            canvas.bar(FRect(STAGE.x + 20, STAGE.y + 14, STAGE.w - 40, 16), left, theme.GOLD)
    else:
        canvas.text("?", STAGE.center, 160, theme.RAISED)
    note = context.say("drill_reaction", score.reaction) if score.reaction is not None else ""
    _history(canvas, context, drill, note)


def draw_keyboard_hands(canvas: Canvas, context: Context, contest: Contest) -> None:
    """In the camera's place. A chosen hand stays hidden until the round is decided."""
    canvas.box(CAMERA, theme.SLATE)
    throws, players = (
        contest.record.ruling.throws if contest.record else (),
        len(contest.round.referees),
    )
    for side, keys in enumerate(("RPS",) if players == 1 else ("123", "890")):
        x = CAMERA.x + CAMERA.w * (side + 0.5) / players
        lift = (
            0 if contest.record else swing([beat.at for beat in contest.round.chant], context.now)
        )
        canvas.art(f"icon-{throws[side].hand if throws else Hand.ROCK}", (x, 420 - 24 * lift), 260)
        for column, (key, hand) in enumerate(zip(keys, HANDS, strict=True)):
            cap = FRect(0, 0, 112, 72).move_to(center=(x + 122 * (column - 1), 616))
            is_lit = players == 1 and contest.round.pressed(side) is hand
            canvas.box(cap, theme.GOLD if is_lit else theme.RAISED)
            canvas.art(f"icon-{hand}", (cap.x + 76, cap.centery), 58)
            canvas.text(key, (cap.x + 26, cap.centery), 32, theme.NIGHT if is_lit else theme.WHITE)
