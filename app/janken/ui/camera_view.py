"""The player's picture, and what is drawn on their hands."""

import sys
from collections.abc import Mapping

from pygame import FRect

from janken.game.gestures import Hold
from janken.hands import TrackedHand
from janken.ui import theme, widgets
from janken.ui.canvas import Canvas
from janken.ui.context import Context
from janken.ui.theme import CAMERA, Colour
from janken.vision.capture.camera import CameraState

STALE_BOX_SECONDS = 3.0

type Tag = tuple[str, Colour]


def draw_picture(canvas: Canvas, context: Context, room: FRect = CAMERA) -> None:
    """Or why there is none."""
    frame, state = context.eyes.pipeline.frame, context.eyes.pipeline.state
    if frame and state is CameraState.LIVE:
        context.mirror.draw(canvas, frame, room)
        canvas.box(context.mirror.area.inflate(14, 14), theme.NIGHT, 21, 8)  # rounds the corners
        return
    lines = [context.say(f"advice_{state}")]
    if state is CameraState.MISSING and sys.platform == "darwin":
        lines.append(context.say("advice_permission"))
    canvas.box(room, theme.SLATE)
    offer = [context.say(context.offer)] if context.offer else []
    widgets.message(canvas, room, context.say(f"camera_{state}"), [*lines, *offer])


def shape_tag(context: Context, hand: TrackedHand) -> Tag:
    return context.say(hand.label), theme.OF_CLASS[hand.label]


def draw_hands(canvas: Canvas, context: Context, tags: Mapping[int, Tag] | None = None) -> None:
    """With `tags`, by track, the other hands get only a faint box."""
    if not context.eyes.can_see or context.now - context.seen.captured_at > STALE_BOX_SECONDS:
        return
    picture = context.mirror.area
    for hand in context.seen.hands:
        place = context.mirror.place_of(hand.box_xyxy)
        if tags is not None and hand.track not in tags:
            canvas.box(place, theme.MUTED, 10, 2)
            continue
        name, colour = tags[hand.track] if tags else shape_tag(context, hand)
        tag = FRect(0, place.bottom + 2, canvas.text_width(name, 24) + 20, 34)
        tag.centerx = place.centerx
        if tag.bottom > picture.bottom:
            tag.bottom = place.top - 2
        canvas.box(place, colour, 10, 4)
        canvas.box(tag := tag.clamp(picture), colour, 8)
        canvas.text(name, tag.center, 24, theme.NIGHT)


def draw_hold(canvas: Canvas, context: Context, hold: Hold) -> None:
    for hand in context.seen.hands:
        if hand.track == hold.track and hold.progress and hold.shape and context.eyes.can_see:
            place = context.mirror.place_of(hand.box_xyxy)
            radius = min(max(place.size) * 0.75, 200)
            ring = FRect(0, 0, 2 * radius + 16, 2 * radius + 16).move_to(center=place.center)
            centre = ring.clamp(context.mirror.area).center
            canvas.ring(centre, radius, hold.progress, theme.OF_CLASS[hold.shape])
