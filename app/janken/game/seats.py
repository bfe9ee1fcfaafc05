"""Says which player each tracked hand belongs to. One player, two and six are the same code."""

import itertools
import math
from collections.abc import Container
from dataclasses import dataclass
from statistics import median

from janken.game.candidate import WRIST, Candidate
from janken.game.support import is_support, rests_on
from janken.hands import Hand, Observation, TrackedHand

MOST_SEATS = 6
BYSTANDER_FRAMES = 3  # a hand seen this often beside a player's is not that player's
HANDOVER_SECONDS = 0.35
REACH = 2.5  # hand sizes
ABSENT_SECONDS = 1.2
JOINING_SECONDS = 0.25  # for which a still fist must be seen, where anyone may join
SMALLEST_NEIGHBOUR = 0.5  # of the players' hand size: anything smaller is in the background
TAKEOVER = 1.3  # times the appeal of the hand that has the seat
PLAINER = 0.05  # the lead in score that it takes to have a doubtful box's seat
LANDING_SECONDS, LANDING_SCORE = 0.3, 0.8  # how promptly and surely a throw from out of view shows
EDGE_ROOM = 4 / 3  # at either end of a row, less room than between two players means a gap
HOME_SECONDS = 3.0  # the time constant of a player's place


@dataclass(eq=False)
class Seat:
    number: int
    hand: TrackedHand | None = None  # in the latest frame
    last: TrackedHand | None = None  # as last seen; None while the seat is vacant
    seen_at: float = -math.inf
    taken_at: float = -math.inf  # when it last went to another person's hand
    home_x: float = 0.0
    appeal: float = 0.0
    is_out: bool = False


class Seats:
    def __init__(self, least: int, most: int | None = None, *, by_side: bool = False) -> None:
        """With `by_side`, each seat takes only a hand that appears in its part of the picture."""
        self.least, self._by_side = least, by_side
        self._seats = [Seat(number) for number in range(most or least)]
        self._is_closed = False
        self._candidates: dict[int, Candidate] = {}
        self._unseated: list[Candidate] = []  # in the latest frame
        self._now = self._before = 0.0
        self._width = 1.0

    @property
    def is_open(self) -> bool:
        """Whether the number of players is still to be settled."""
        return not self._is_closed and len(self._seats) > self.least

    @property
    def all(self) -> list[Seat]:
        """Left to right on the screen, which is a mirror."""
        if self._is_closed or self._by_side:
            return self._seats
        taken = sorted((seat for seat in self._seats if seat.last), key=lambda seat: -seat.home_x)
        vacant = [seat for seat in self._seats if not seat.last]
        places = [self._width, *(seat.home_x for seat in taken), 0.0]
        for seat in vacant[: max(0, self.least - len(taken))]:  # each where there is most room
            gaps = [left - right for left, right in itertools.pairwise(places)]
            gaps[0], gaps[-1] = EDGE_ROOM * gaps[0], EDGE_ROOM * gaps[-1]
            widest = gaps.index(max(gaps))
            taken.insert(widest, seat)
            places.insert(widest + 1, (places[widest] + places[widest + 1]) / 2)
        return taken

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.all if not seat.is_out]

    @property
    def absent(self) -> list[Seat]:
        return [seat for seat in self.playing if self._now - seat.seen_at > ABSENT_SECONDS]

    @property
    def has_vacancy(self) -> bool:
        return not all(seat.last for seat in self.all)

    def line_up(self) -> None:
        """Until the order is settled, it is that of the throws, wherever the swings began."""
        for seat in self._seats:
            if seat.hand and not self._is_closed:
                seat.home_x = seat.hand.centre[0]

    def close(self) -> None:
        """From now on a seat waits for its own player, and keeps its place in the order."""
        self._seats, self._is_closed = self.all, True

    def see(self, seen: Observation, *, may_change: bool, thrown: Container[Seat] = ()) -> None:
        """Once the throw is due, `may_change` is false: another hand can take only a doubtful seat.

        Those that have `thrown` are never doubtful.
        """
        self._before, self._now, self._width = self._now, seen.captured_at, seen.frame_width
        self._weigh(seen)
        in_view = {hand.track: hand for hand in seen.hands}
        for seat in self._seats:
            seat.hand = in_view.pop(seat.last.track, None) if seat.last else None
            if may_change and not self._is_closed and self._now - seat.seen_at > ABSENT_SECONDS:
                seat.last = seat.last if seat.hand else None
        free = [self._candidates[t] for t, h in in_view.items() if not is_support(h, seen.hands)]
        self._hand_over(free, may_change)
        self._unseated = []
        for candidate in sorted(free, key=lambda candidate: -candidate.appeal):
            if taken := self._seat_for(candidate, may_change, thrown):
                self._give(taken, candidate)
            else:
                self._unseated.append(candidate)
        for seat in self._seats:
            self._remember(seat, seen)

    def drop_sleeves(self, thrown: Container[Seat]) -> None:
        """A box that only swung beside a hand, and is gone at the throw, was no player."""
        for seat in self._seats if self.is_open else ():
            is_gone = seat not in thrown and self._now - seat.seen_at > HANDOVER_SECONDS
            box = self._candidates.get(seat.last.track) if seat.last and is_gone else None
            if box and not box.was_held_up and box.is_on_an_arm(self._hands):
                seat.last = None

    def admit_throws(self, landed_at: float) -> None:
        """A hand that lands in view together with the others swung out of view, and plays."""
        for candidate in self._unseated if self.is_open else ():
            hand, vacant = candidate.hand, [seat for seat in self._seats if not seat.last]
            has_landed = abs(candidate.first_seen_at - landed_at) < LANDING_SECONDS
            is_throw = has_landed and hand.shape and hand.score >= LANDING_SCORE
            is_apart = all(hand.hands_away(other) >= WRIST for other in self._hands)
            if vacant and is_throw and is_apart and self._is_in_front(hand):
                self._give(self._seat_in_line(vacant, hand), candidate)

    @property
    def _hands(self) -> list[TrackedHand]:
        return [seat.hand for seat in self._seats if seat.hand]

    def _give(self, seat: Seat, candidate: Candidate) -> None:
        seat.hand = seat.last = candidate.hand
        seat.taken_at = seat.seen_at = self._now
        seat.appeal = candidate.appeal
        seat.home_x = seat.home_x if self._is_closed else candidate.hand.centre[0]

    def _weigh(self, seen: Observation) -> None:
        now = self._now
        self._candidates = {t: c for t, c in self._candidates.items() if now - c.seen_at < 5}
        # Every player is about as near, so being nearer than there are seats for gains nothing.
        sizes = sorted((hand.size for hand in seen.hands), reverse=True)[: self.least]
        for hand in seen.hands:
            if hand.track not in self._candidates:
                self._candidates[hand.track] = Candidate(hand, hand, now, now)
            self._candidates[hand.track].weigh(hand, now, near_enough=sizes[-1])

    def _remember(self, seat: Seat, seen: Observation) -> None:
        if seat.hand:
            seat.last, seat.seen_at = seat.hand, self._now
            seat.appeal = self._candidates[seat.hand.track].appeal
            drift = 1 - math.exp(-(self._now - self._before) / HOME_SECONDS)
            seat.home_x += (seat.hand.centre[0] - seat.home_x) * drift
            for other in seen.hands:
                self._candidates[other.track].seen_with[seat.number] += other is not seat.hand

    def _distance(self, seat: Seat, hand: TrackedHand) -> float:
        """From where the seat's hand has just gone, or else from where its player stands."""
        assert seat.last
        from_home = abs(hand.centre[0] - seat.home_x) / hand.size
        is_fresh = self._before - seat.seen_at <= HANDOVER_SECONDS
        return hand.hands_away(seat.last) if is_fresh else from_home

    def _is_near(self, seat: Seat, hand: TrackedHand) -> bool:
        assert seat.last
        is_as_large = hand.size > SMALLEST_NEIGHBOUR * seat.last.size
        return is_as_large and self._distance(seat, hand) < REACH

    def _hand_over(self, free: list[Candidate], may_change: bool) -> None:
        """A new track where a player's hand was lost is that hand, after a blur or a rest."""
        is_alone = len(self._seats) == 1
        pairs = [
            (self._distance(seat, candidate.hand), seat, candidate)
            for seat in self._seats
            for candidate in free
            if seat.last
            and self._may_inherit(seat, candidate)
            and (
                self._is_near(seat, candidate.hand)
                or (is_alone and (may_change or self._before - seat.seen_at <= HANDOVER_SECONDS))
            )
        ]
        for _, seat, candidate in sorted(pairs, key=lambda pair: pair[0]):
            if candidate in free and self._may_inherit(seat, candidate):
                seat.hand, candidate.appeal = candidate.hand, max(candidate.appeal, seat.appeal)
                free.remove(candidate)
                if not self._is_closed and self._before - seat.seen_at > HANDOVER_SECONDS:
                    seat.home_x = candidate.hand.centre[0]

    def _may_inherit(self, seat: Seat, candidate: Candidate) -> bool:
        """A new throw may also take the place of a box that makes none, such as a sleeve."""
        is_new_throw = candidate.hand.shape and candidate.has_just_come
        if seat.hand:
            own = self._candidates[seat.hand.track]
            is_shapeless = self._now - own.shaped_at > HANDOVER_SECONDS
            has_strayed = is_shapeless and own.score < candidate.hand.score
            return bool(is_new_throw and has_strayed and self._is_near(seat, candidate.hand))
        return candidate.seen_with[seat.number] < BYSTANDER_FRAMES

    def _seat_for(
        self, candidate: Candidate, may_change: bool, thrown: Container[Seat]
    ) -> Seat | None:
        hand = candidate.hand
        if hand.shape is None:
            return None
        if under := [s for s in self._seats if s.hand and rests_on(hand, s.hand) and may_change]:
            return under[0]
        seats = self._seats
        if self._is_closed:
            seats = [seat for seat in seats if seat.last and self._is_near(seat, hand)]
            seats = sorted(seats, key=lambda seat: self._distance(seat, hand))[:1]
        elif self._by_side:
            seats = [self._seat_in_line(seats, hand)]
        vacant = [seat for seat in seats if not seat.last]
        if vacant and self._may_join(candidate, may_change):
            return self._seat_in_line(vacant, hand)
        if len(seats) > 1 and not self.is_open and (seat := self._doubtful_seat(candidate, thrown)):
            return seat
        rivals = [seat for seat in seats if seat.last and may_change and not self.is_open]
        weakest = min(rivals, key=self._claim, default=None)
        return weakest if weakest and candidate.appeal > self._claim(weakest) else None

    def _seat_in_line(self, seats: list[Seat], hand: TrackedHand) -> Seat:
        """By where the hand is, so that whoever stays put keeps a colour from game to game."""
        place = (1 - hand.centre[0] / self._width) * len(self._seats) - 0.5
        return min(seats, key=lambda seat: abs(seat.number - place))

    def _doubtful_seat(self, rival: Candidate, thrown: Container[Seat]) -> Seat | None:
        """Until a group's first result, a seat may be a sleeve's or a chair's, and no player's."""
        if not rival.has_just_come:
            return None
        hand, hands = rival.hand, {seat: seat.hand for seat in self._seats if seat.hand}
        # Beside a hand, the rival may be the sleeve itself, and must not take a seat elsewhere.
        beside = [seat for seat, own in hands.items() if hand.hands_away(own) < WRIST]
        seats = [seat for seat in beside or self._seats if seat not in thrown]
        if lost := [s for s in seats if not s.hand and self._now - s.seen_at > HANDOVER_SECONDS]:
            return min(lost, key=lambda seat: abs(seat.home_x - hand.centre[0]))
        boxes = {seat: self._candidates[seat.hand.track] for seat in seats if seat.hand}
        faint = [
            seat
            for seat, box in boxes.items()
            if box.may_be_false(hands.values()) and box.score + PLAINER < hand.score
        ]
        faintest = min(faint, key=lambda seat: boxes[seat].score, default=None)
        return faintest if self._is_in_front(hand) else None

    def _is_in_front(self, hand: TrackedHand) -> bool:
        sizes = [seat.last.size for seat in self._seats if seat.last]
        return hand.size >= SMALLEST_NEIGHBOUR * median(sizes or [0])

    def _claim(self, seat: Seat) -> float:
        """The appeal that it takes to have this seat. Onlookers cannot, once a game has begun."""
        has_fist = seat.last is not None and seat.last.shape is Hand.ROCK
        if self._now - seat.seen_at > ABSENT_SECONDS or not (self._is_closed and has_fist):
            return TAKEOVER * seat.appeal
        return math.inf

    def _may_join(self, candidate: Candidate, may_change: bool) -> bool:
        if not self.is_open:
            return True
        return (
            may_change
            and candidate.hand.shape is Hand.ROCK
            and (candidate.has_moved or self._now - candidate.first_seen_at >= JOINING_SECONDS)
            and self._is_in_front(candidate.hand)
        )
