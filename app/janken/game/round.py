"""One round, from waiting for the players until every seat's throw stands or time runs out."""

import math
from collections import deque
from dataclasses import replace

from janken.game.conductor import Conductor
from janken.game.pace import Pace
from janken.game.referee import Referee, Timing
from janken.game.ruling import Fault, Ruling, Throw
from janken.game.seats import Seat, Seats
from janken.game.swing import SLOWEST_THROW, Motion
from janken.hands import Hand, Observation

LONGEST_SILENCE = 10.0  # however slow the network, no round waits longer for one more frame
# How long a hand is held up before the game leads: a fist; the fist of a player who set the last
# round's pace; any other shape.
INVITING_FIST, INVITING_OWN_FIST, INVITING_SHAPE = 0.7, 2.0, 3.0
JOINING_SECONDS = 2.0  # after the last newcomer
STRAGGLER_SECONDS = 0.9  # after the first throw of a swing, for the other players' throws
HELD_THROW_LASTS = 0.3
REACTION_SECONDS = 0.3  # a hand that opens this soon after the lock has not seen the result
OWN_UNDO_SECONDS = 0.4
REPLAYED_FRAMES = 90


class Round:
    def __init__(
        self, seats: Seats, pace: Pace, conductor: Conductor, timing: Timing, not_before: float
    ) -> None:
        """The game does not lead before `not_before`. A player's own swing may start at once."""
        self.seats, self.conductor, self.timing = seats, conductor, timing
        self.not_before = not_before
        self.follows = pace.follows
        self.waits_for_players = True
        self.ruling: Ruling | None = None
        self.is_final = False  # a held fist's ruling is not, until it is too late to open
        self._pace = pace
        self._referees: dict[Seat, tuple[float, Referee]] = {}
        self._recent: deque[Observation] = deque(maxlen=REPLAYED_FRAMES)
        self._throws: dict[Seat, tuple[Throw, float]] = {}  # and when each was last clear
        self._pressed: dict[int, Throw] = {}
        self._now = -math.inf
        self._landed_at: float | None = None  # the latest landing of a swing that is a round
        self._undo_until = -math.inf

    @property
    def has_begun(self) -> bool:
        return bool(self.conductor.chant or self.ruling) or self._landed_at is not None

    @property
    def motion(self) -> Motion:
        """Of the player who is furthest into a swing."""
        motions = [self.referee(seat).motion for seat in self.seats.playing]
        return max(motions, key=lambda motion: len(motion.strokes))

    def referee(self, seat: Seat) -> Referee:
        """When a seat goes to another hand, its new referee catches up on what that hand did."""
        if seat not in self._referees or self._referees[seat][0] != seat.taken_at:
            referee, track = Referee(self.timing), seat.last.track if seat.last else None
            for seen in self._recent:
                referee.see(
                    seen.captured_at, next((h for h in seen.hands if h.track == track), None)
                )
            self._referees[seat] = seat.taken_at, referee
            self._throws.pop(seat, None)
        return self._referees[seat][1]

    def see(self, seen: Observation) -> None:
        if seen.captured_at <= self._now:
            return
        now = self._now = seen.captured_at
        pon_at = self.conductor.pon_at
        is_due = self.ruling or self._throws or (pon_at is not None and now >= pon_at)
        thrown = [seat for seat, (throw, _) in self._throws.items() if not throw.is_held]
        self.seats.see(
            seen, may_change=not is_due, thrown=self.seats.all if self.ruling else thrown
        )
        for seat in self.seats.playing:
            self.referee(seat).see(now, seat.hand)
        self._recent.append(seen)
        if self.ruling:
            self._review(self.ruling)
            return
        playing = len(self.seats.playing)
        if self.follows and (self.has_begun or playing - len(self.seats.absent) >= min(2, playing)):
            self._follow()
        if not self.ruling and (pon_at := self.conductor.pon_at) is not None:
            self._judge_on_the_beat(pon_at)

    def tick(self, now: float, *, by_keyboard: bool) -> None:
        pon_at = self.conductor.pon_at
        if not self.has_begun:
            if now >= self.not_before and (by_keyboard or self._is_invited()):
                self.conductor.lead(now, at_once=self.follows and not by_keyboard)
        elif not by_keyboard:
            if now - max(self._now, pon_at or -math.inf) > LONGEST_SILENCE:
                self.call_off(Fault.CAMERA, now)
        elif self.ruling or pon_at is None:
            self.call_off(Fault.CAMERA, now)
        elif now >= pon_at and len(self._pressed) == len(self.seats.all):
            throws = tuple(self._pressed[place] for place in sorted(self._pressed))
            self.ruling, self.is_final = Ruling(pon_at, throws, now), True
        elif now >= pon_at + self.timing.void:
            self.call_off(Fault.TOO_SLOW, now)

    def press(self, place: int, hand: Hand, now: float) -> None:
        pon_at = self.conductor.pon_at
        is_premature = self.timing.held_wait is None and (pon_at is None or now < pon_at)
        if place < len(self.seats.all) and not is_premature:
            self._pressed[place] = Throw(hand, now)

    def pressed(self, place: int) -> Hand | None:
        return self._pressed[place].hand if place in self._pressed else None

    def call_off(self, fault: Fault, now: float) -> None:
        """A round that has not begun just waits on, and one that has a ruling keeps it."""
        if self.has_begun:
            pon_at = self.conductor.pon_at or self._landed_at or now
            self.ruling = self.ruling or Ruling(pon_at, (None,) * len(self.seats.all), fault=fault)
            self.is_final = True
            self.conductor.give_way()

    def _is_invited(self) -> bool:
        seats = self.seats
        if not self.waits_for_players:
            return True
        if (self.follows and not self._pace.leads) or seats.absent or self._now == -math.inf:
            return False
        if seats.is_open and self._now - max(s.taken_at for s in seats.all) < JOINING_SECONDS:
            return False
        fist = INVITING_OWN_FIST if self._pace.prefers_own else INVITING_FIST
        return not self.follows or all(
            referee.has_held_still(fist if referee.shape is Hand.ROCK else INVITING_SHAPE)
            for referee in map(self.referee, seats.playing)
        )

    def _follow(self) -> None:
        conductor, motion = self.conductor, self.motion
        referees = {seat: self.referee(seat) for seat in self.seats.playing}
        has_swung = any(referee.has_swung for referee in referees.values())
        if conductor.chant and conductor.is_off_beat(motion):
            conductor.give_way()
        conductor.follow(motion, self._now)
        if has_swung and not self._throws:
            swings = [referee.motion for referee in referees.values() if referee.has_swung]
            motion = max(swings, key=lambda swing: swing.strokes[-1].landed_at)
            self._landed_at = max(motion.strokes[-1].landed_at, self._landed_at or 0)
        if self._landed_at is None:
            return
        throws = {seat: referee.own_throw() for seat, referee in referees.items()}
        if conductor.is_a_pause(self._landed_at) and all(
            not throw or throw.is_held for throw in throws.values()
        ):
            return
        if any(throws.values()) or (self._throws and not conductor.chant):
            self._latch(
                {
                    s: throws[s] or referee.resting_throw(self._landed_at)
                    for s, referee in referees.items()
                }
            )
        if self._throws and not conductor.chant:  # a led round has waited for every fist
            self.seats.admit_throws(self._landed_at)
        waited = self._now - self._landed_at
        is_down = self._throws or (has_swung and motion.fall and motion.lift < 0.5)
        is_over = waited > (STRAGGLER_SECONDS if is_down else SLOWEST_THROW) and not conductor.chant
        if self._has_every_throw() or is_over:
            self._pace.pumps = len(motion.pumps) if has_swung else self._pace.pumps
            self._pace.prefers_own = not conductor.chant
            conductor.finish(self._now, self._pace.pumps)
            self._rule(self._landed_at, self._now + OWN_UNDO_SECONDS)

    def _judge_on_the_beat(self, pon_at: float) -> None:
        playing = self.seats.playing
        self._latch({seat: self.referee(seat).led_throw(pon_at) for seat in playing})
        if self._has_every_throw() or self.referee(playing[0]).is_out_of_time(pon_at):
            self._pace.prefers_own = False
            self._rule(pon_at, pon_at + self.timing.undo_until)
            opened = [throw.shown_at for throw, _ in self._throws.values() if not throw.is_held]
            if opened and self.timing.held_wait is not None:
                self._pace.note_lateness(max(opened) - pon_at)

    def _latch(self, throws: dict[Seat, Throw | None]) -> None:
        """A new shape stands, so that nobody can change it. A held one counts while it is held."""
        for seat, throw in throws.items():
            before, clear_at = self._throws.get(seat, (None, 0.0))
            if before and not before.is_held:
                continue
            if throw:
                self._throws[seat] = throw, self._now
            elif before and not seat.hand:
                self._throws[seat] = before, self._now
            elif before and self._now - clear_at > HELD_THROW_LASTS:
                del self._throws[seat]
        if self._throws:
            self.seats.drop_sleeves(self._throws)

    def _has_every_throw(self) -> bool:
        return all(seat in self._throws for seat in self.seats.playing)

    def _rule(self, pon_at: float, undo_until: float) -> None:
        self.seats.line_up()
        seats = self.seats.all
        throws = tuple(self._throws[seat][0] if seat in self._throws else None for seat in seats)
        unread = tuple(i for i, seat in enumerate(seats) if not seat.is_out and not throws[i])
        fault = self.referee(seats[unread[0]]).fault(pon_at) if unread else None
        if fault is Fault.NO_HAND and len(seats) == 1 and self._recent[-1].hands:
            fault = Fault.UNCLEAR  # there is a hand, but it never made a throw to take the seat
        self.ruling = Ruling(pon_at, throws, self._now if any(throws) else None, fault, unread)
        self.is_final = bool(fault) or not any(throw and throw.is_held for throw in throws)
        self._undo_until = max(undo_until, self._now + REACTION_SECONDS) + self.timing.steady

    def _review(self, ruling: Ruling) -> None:
        """A fist that opens after all was a slow throw: void, if the player saw the result."""
        if self.is_final:
            return
        assert ruling.locked_at is not None
        for place, (seat, held) in enumerate(zip(self.seats.all, ruling.throws, strict=False)):
            if not held or not held.is_held:
                continue
            if throw := self.referee(seat).changed_throw(held, ruling.locked_at):
                if self.conductor.chant:
                    self._pace.note_lateness(throw.shown_at - ruling.pon_at)
                is_fair = throw.shown_at - ruling.locked_at <= REACTION_SECONDS
                throws = list(ruling.throws)
                throws[place] = throw if is_fair else None
                self.ruling = replace(ruling, throws=tuple(throws), locked_at=self._now)
                if not is_fair:
                    self.ruling = replace(self.ruling, fault=Fault.TOO_LATE, unread=(place,))
                self.is_final = True
                return
        self.is_final = self._now >= self._undo_until
