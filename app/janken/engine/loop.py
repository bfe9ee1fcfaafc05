"""The one round loop. The window, headless play, the library and the tests all run it."""

import random
from dataclasses import replace
from functools import cache

from janken.engine.events import (
    AnyEvent,
    BeatEvent,
    ChantStarted,
    ChosenEvent,
    Listener,
    MatchEndEvent,
    ResultEvent,
    RoundOpened,
    RoundSettled,
    UndoEvent,
)
from janken.game.conductor import Conductor
from janken.game.habits import Habit, find_habit
from janken.game.modes import MODES
from janken.game.modes.base import Choices, Mode, Record, Setup, seconds
from janken.game.opponents import make_opponent
from janken.game.pace import Pace
from janken.game.referee import Timing
from janken.game.round import Round
from janken.game.rules import Result
from janken.game.ruling import Fault, Ruling
from janken.hands import Observation

HABIT_ROUNDS = 200
TIME_AFTER_WAIT = 0.5  # for a slow player's throw, beyond the wait for their rock


class Engine:
    """Call `start`, and then `see` with each frame's hands and `tick` as time passes."""

    mode: Mode
    round: Round

    def __init__(
        self,
        choices: Choices,
        seed: int | None = None,
        round_limit: int | None = None,
        *,
        is_headless: bool = False,
    ) -> None:
        """Headless, one game follows another, and a led chant does not wait for a player."""
        self.choices, self.seed, self.round_limit = choices, seed, round_limit
        self.listeners: list[Listener] = []
        self.rounds = 0
        self.by_keyboard = False
        self.record: Record | None = None  # the latest of this game
        self._is_headless = is_headless
        self._rng = random.Random(seed)
        self._judged: tuple[Ruling, ResultEvent] | None = None
        self._is_settled = True
        self.forget_player()

    def forget_player(self) -> None:
        """Opponents learn a player from one match to the next, and the pace does too."""
        seed = self.seed
        self._setup = Setup(self.choices, self._rng, cache(lambda name: make_opponent(name, seed)))
        self._paces = cache(Pace)

    @property
    def has_started(self) -> bool:
        return hasattr(self, "mode")

    @property
    def is_finished(self) -> bool:
        return self.round_limit is not None and self.rounds >= self.round_limit

    @property
    def is_game_over(self) -> bool:
        return self._is_settled and self.mode.is_over

    @property
    def habit(self) -> Habit | None:
        return find_habit(self._setup.played)

    @property
    def result_ends_at(self) -> float:
        record = self.record
        return record.decided_at + self.mode.pause_after(record) if record else 0.0

    def start(self, now: float, not_before: float = 0.0) -> None:
        """A new game, of the mode that `choices` names."""
        self.mode, self.record = MODES[self.choices.mode](self._setup), None
        self._open_round(now, not_before)

    def resume(self, now: float) -> None:
        """After a pause, the round that was under way begins again."""
        self._open_round(now, now)

    def see(self, seen: Observation) -> None:
        if not self.by_keyboard:
            self.round.see(seen)

    def call_off(self, fault: Fault, now: float) -> None:
        self.round.call_off(fault, now)
        self._score(now)

    def finish(self, now: float) -> None:
        """Nothing more will be seen, so a result that was open to review stands."""
        if self.round.ruling:
            self.round.is_final = True
            self._score(now, goes_on=False)

    def tick(self, now: float) -> None:
        if self._is_settled:
            return
        played, was_led = self.round, bool(self.round.conductor.chant)
        played.tick(now, by_keyboard=self.by_keyboard)
        if played.conductor.chant and not was_led:
            self._send(ChantStarted(now, played))
        for beat in played.conductor.due(now):
            if beat.is_last:
                self.mode.on_last_beat(played)
            self._send(BeatEvent(beat.at, beat.word, beat.is_last))
        self._score(now)

    def _send(self, event: AnyEvent) -> None:
        for listener in self.listeners:
            listener(event)

    def _open_round(self, now: float, not_before: float) -> None:
        mode, pace = self.mode, self._paces(self.choices.tempo, self.choices.chant)
        last = mode.records[-1] if mode.records else None
        usual = Timing(held_wait=pace.held_wait)
        timing = mode.timing(replace(usual, void=max(usual.void, pace.held_wait + TIME_AFTER_WAIT)))
        conductor = Conductor(pace, mode.cue, after_draw=bool(last and last.result is Result.DRAW))
        played = self.round = Round(mode.seats, pace, conductor, timing, not_before)
        played.follows = pace.follows and mode.cue is None
        if self._is_headless and not played.follows:
            is_short = len(mode.seats.all) > 1 and last and last.ruling.fault is Fault.NO_HAND
            played.waits_for_players = bool(is_short)
        self._judged, self._is_settled = None, False
        mode.open_round()
        self._send(RoundOpened(now, played))
        if mode.commitment:
            self._send(ChosenEvent(now, mode.commitment.hand))

    def _score(self, now: float, *, goes_on: bool = True) -> None:
        ruling, mode = self.round.ruling, self.mode
        if ruling is None or self._is_settled:
            return
        if self._judged is None or self._judged[0] is not ruling:
            if self._judged:
                mode.records.pop()
                self._send(UndoEvent(now, self.rounds + 1))
            self.record = mode.judge(ruling, now)
            mode.records.append(self.record)
            self._judged = ruling, self._result_event(self.record)
            self._send(self._judged[1])
        if self.round.is_final:
            self._settle(self._judged[1], now, goes_on)

    def _settle(self, result: ResultEvent, now: float, goes_on: bool) -> None:
        mode, record = self.mode, self.mode.records[-1]
        mode.settle(record)
        del self._setup.played[:-HABIT_ROUNDS]
        self.rounds, self._is_settled = self.rounds + 1, True
        self._send(RoundSettled(now, result, record, mode))
        if mode.is_over:
            self._send(MatchEndEvent(now, list(mode.score)))
        if self.is_finished or not goes_on:
            return
        if not mode.is_over:
            self._open_round(now, self.result_ends_at)
        elif self._is_headless:
            self.start(now, self.result_ends_at)

    def _result_event(self, record: Record) -> ResultEvent:
        more = self.mode.log_fields(record)
        return ResultEvent(
            record.decided_at,
            self.rounds + 1,
            round(record.ruling.pon_at, 3),
            seconds(record.ruling.locked_at),
            more.pop("player", record.player),
            record.computer,
            record.result,
            more,
        )
