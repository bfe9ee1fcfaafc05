"""Directs the demo's rendered players, by listening to the round loop as a player would."""

import random

from janken.engine.events import AnyEvent, BeatEvent, ChantStarted, RoundOpened
from janken.engine.loop import Engine
from janken.hands import HANDS
from janken.vision.capture.demo import DemoPlayer

GROUP_SIZE = 3
OWN_BEATS = (0.42, 0.6)  # the range of seconds between its pumps


def direct_demo(engine: Engine) -> DemoPlayer:
    rng = random.Random(f"demo {engine.seed}" if engine.seed is not None else None)
    demo = DemoPlayer()

    def swing(beats: list[float]) -> None:
        seats = engine.mode.seats
        players = GROUP_SIZE if seats.is_open else len(seats.all)
        throws = [rng.choice(HANDS) for _ in range(players)]
        demo.chant(beats, throws, beats[-1] + rng.uniform(-0.12, 0))

    def listen(event: AnyEvent) -> None:
        seats = engine.mode.seats
        if isinstance(event, RoundOpened) and not engine.mode.records:
            demo.wait(GROUP_SIZE if seats.is_open else len(seats.all))
        if isinstance(event, RoundOpened) and event.round.follows:
            beat = rng.uniform(*OWN_BEATS)
            first = max(event.at + 0.6, event.round.not_before) + 0.3 + beat
            swing([first + number * beat for number in range(len(event.round.conductor.words))])
        elif isinstance(event, ChantStarted) and not engine.mode.cue:
            swing([beat.at for beat in event.round.conductor.chant])
        elif isinstance(event, BeatEvent) and (answer := engine.mode.right_answer):
            demo.answer(answer, event.at + rng.uniform(0.35, 0.6))

    engine.listeners.append(listen)
    return demo
