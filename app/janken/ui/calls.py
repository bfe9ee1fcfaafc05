"""The large words over the picture: the chant or the question, and then the result."""

from janken.game.chant import BEAT_SECONDS, Chant
from janken.game.modes.base import Contest, Record
from janken.game.modes.drill import Drill
from janken.game.rules import Result, hand_to
from janken.ui import theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.theme import BANNER

LINE_STARTS = ("saisho", "jan", "aiko")


def mark_of(record: Record, mode: str = "") -> str:
    """A right answer in the drill is a win, whatever was asked. So is either side's in a duel."""
    if mode == "duel" and record.result is Result.LOSE:
        return Result.WIN
    if record.asked and record.player:
        return Result.WIN if record.result is record.asked else Result.LOSE
    return record.result


def _chant(canvas: Canvas, context: Context, chant: Chant) -> None:
    fallen = [beat for beat in chant if beat.at <= context.now]
    start = max((i for i, beat in enumerate(fallen) if beat.word in LINE_STARTS), default=0)
    line = chant[start : start + 3]
    words = [context.say(beat.word) for beat in line]
    canvas.veil(BANNER)
    x = BANNER.centerx - sum(canvas.text_width(word, 84) for word in words) / 2
    for beat, word in zip(line, words, strict=True):
        since = context.now - beat.at
        colour = theme.DIM if since < 0 else theme.GOLD if beat is fallen[-1] else theme.WHITE
        hop = 16 * max(0.0, 1 - 2 * since / BEAT_SECONDS) if since >= 0 else 0
        canvas.text(word, (x, BANNER.centery - 2 - hop), 84, colour, "midleft")
        x += canvas.text_width(word, 84)


def _verdict(context: Context, contest: Contest, record: Record) -> tuple[str, str]:
    say, fault, side = context.say, record.ruling.fault, record.ruling.faulty_side
    if fault:
        whose = (
            say(("left", "right")[side]) + " – "
            if contest.mode == "duel" and side is not None
            else ""
        )
        return say("void"), whose + say(fault)
    assert record.player and record.rival
    if record.asked is record.result:
        return say("correct"), say("seconds", record.reaction)
    if record.asked:
        return say("incorrect"), say("answer_was", say(hand_to(record.asked, record.rival)))
    if record.reaction is not None:
        return say(record.result), say("robot_reacted", round(record.reaction * 1000))
    prefix = "duel_" if contest.mode == "duel" and record.result is not Result.DRAW else ""
    return say(prefix + record.result), say("versus", say(record.player), say(record.rival))


def draw_call(canvas: Canvas, context: Context, contest: Contest) -> None:
    if record := contest.record:
        mark = mark_of(record, contest.mode)
        widgets.banner(canvas, *_verdict(context, contest, record), theme.OF_RESULT[mark], mark)
    elif not isinstance(contest, Drill):
        _chant(canvas, context, contest.round.chant)
    elif question := contest.question:
        detail = context.say("against", context.say(question.shown))
        widgets.banner(canvas, context.say(f"ask_{question.asked}"), detail, theme.SKY)
    else:
        widgets.banner(canvas, context.say("ready"), context.say("drill_how"), theme.MUTED)
