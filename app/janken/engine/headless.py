"""Play with no window, on the source's own clock, as fast as frames can be read."""

import itertools
from collections import deque
from collections.abc import Generator, Iterable, Iterator

from janken.engine.events import AnyEvent, Event
from janken.engine.loop import Engine
from janken.engine.sources import WIDE_WH
from janken.errors import InputError
from janken.game.modes import MODES
from janken.hands import Observation
from janken.vision.capture.camera import Camera
from janken.vision.capture.sources import Recording
from janken.vision.detector import CascadeDetector
from janken.vision.tracker import Tracker


def play_source(
    engine: Engine, source: Camera | Recording, detector: CascadeDetector
) -> Generator[Event]:
    is_wide = MODES[engine.choices.mode].is_wide
    if is_wide and isinstance(source, Camera):
        source.ask_for(WIDE_WH)
    tracker, frames = Tracker(detector, far=is_wide), source.frames()
    try:
        opened = itertools.chain([next(frames)], frames)  # a source that fails sends no event
        yield from play_observations(
            engine, (tracker.read(f.picture, f.captured_at) for f in opened)
        )
    finally:
        if isinstance(frames, Generator):
            frames.close()


def play_observations(engine: Engine, observations: Iterable[Observation]) -> Iterator[Event]:
    sent: deque[AnyEvent] = deque()
    engine.listeners.append(sent.append)

    def news() -> Iterator[Event]:
        while sent:
            if isinstance(event := sent.popleft(), Event):
                yield event

    now, damage = 0.0, None
    engine.start(now)
    try:
        for seen in observations:
            now = seen.captured_at
            engine.see(seen)
            engine.tick(now)
            yield from news()
            if engine.is_finished:
                return
    except InputError as error:  # the rounds before the fault still count
        damage = error
    engine.finish(now)
    yield from news()
    if damage:
        raise damage
