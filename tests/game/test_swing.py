import math
import random
from statistics import median

import pytest

from janken.hands import HANDS, Hand
from tests.helpers import Played, sighting, swinging
from tools.swings import Swing, random_swing


def steady(throw, beat=0.55, pumps=2, start=1.0, stretch=1.0, pause=0.0, reach=1.0):
    landings = [start + beat * number for number in range(pumps)]
    landings.append(landings[-1] + beat * stretch)
    return Swing(Hand(throw), tuple(landings), beat, pause, 0.5, 0.15, (0, -reach, 0))


def follow(swing, fps=30, tempo="follow", **choices):
    return Played(lambda t: swinging(swing, t), fps, swing.formed_at + 1, tempo=tempo, **choices)


@pytest.mark.parametrize("tempo", ["follow", "auto"])
def test_players_of_every_kind_are_followed(tempo):
    said, delays = [], []
    for seed in range(30):
        rng = random.Random(seed)
        swing, fps = random_swing(rng, HANDS[seed % 3]), rng.choice([10, 15, 30, 60])
        script = lambda t: swinging(swing, t, rng=rng)  # noqa: B023, E731
        lines = [
            line
            for line in Played(script, fps, swing.formed_at + 1, tempo=tempo).lines
            if line["player"]
        ]
        said.append([line["player"] for line in lines] == [swing.throw] if lines else None)
        delays += [line["locked_at"] - swing.formed_at for line in lines if swing.throw != "rock"]
    assert said.count(True) >= 28
    assert False not in said
    assert min(delays) > -0.1
    assert median(delays) < 0.15


@pytest.mark.parametrize("beat", [0.3, 0.55, 0.8])
@pytest.mark.parametrize("pumps", [2, 3, 5])
def test_rock_locks_soon_after_it_lands(beat, pumps):
    swing = steady("rock", beat, pumps)
    (line,) = follow(swing).lines
    assert line["player"] == "rock"
    assert line["pon_at"] == pytest.approx(swing.formed_at, abs=0.1)
    assert 0.1 < line["locked_at"] - swing.formed_at <= 0.35


def test_a_pause_at_the_top_is_no_rock():
    played = follow(steady("paper", stretch=1.6, pause=0.3))
    assert [event.player for event in played.events if event.kind == "result"] == ["paper"]


def test_a_fist_that_leaves_the_picture_on_every_upstroke():
    assert [line["player"] for line in follow(steady("rock", reach=9)).lines] == ["rock"]


@pytest.mark.parametrize("beat", [0.3, 0.55, 0.8])
def test_each_word_falls_as_the_fist_lands(beat):
    swing = steady("scissors", beat, pumps=3, stretch=1.4, pause=0.1)
    beats = follow(swing, chant="english").beats
    assert [beat.word for beat in beats[:4]] == ["rock", "paper", "scissors", "shoot"]
    assert [beat.at for beat in beats[2:4]] == pytest.approx(swing.landings[2:], abs=0.08)
    assert [beat.is_last for beat in beats] == [False] * (len(beats) - 1) + [True]


def test_a_new_swing_starts_the_next_round_at_once():
    first, second = steady("paper", 0.35), steady("scissors", 0.35, start=2.7)
    played = Played(lambda t: swinging(first if t < 2.25 else second, t), seconds=4, tempo="follow")
    assert [line["player"] for line in played.lines] == ["paper", "scissors"]
    assert [event.kind for event in played.events if event.kind != "beat"] == [
        "chosen",
        "result",
    ] * 2 + ["chosen"]


@pytest.mark.parametrize(
    "script",
    [
        lambda t: "rock",
        lambda t: "rock" if t * 10 % 7 < 4 else None,
        lambda t: [sighting("paper", x=0.6 + 0.15 * math.sin(12 * min(t, 4)))],
        lambda t: [sighting("paper", y=0.5 + 0.15 * math.sin(12 * min(t, 4)))],
        lambda t: [sighting("rock", y=0.8 - 0.5 * min(1, max(0, 2 - abs(t - 3))))],
        lambda t: swinging(steady("paper", pumps=1), t),
    ],
    ids=["resting", "flickering", "waving", "flapping", "drinking", "one pump"],
)
def test_what_is_no_swing_starts_no_round(script):
    assert Played(script, tempo="follow").lines == []


def test_auto_leads_a_player_who_only_holds_up_a_fist():
    played = Played(lambda t: "rock" if t > 2 else None, tempo="auto", chant="english", rounds=1)
    assert [beat.word for beat in played.beats] == ["rock", "paper", "scissors", "shoot"]
    assert played.beats[0].at == pytest.approx(2.7, abs=0.1)
    assert played.lines[0]["player"] == "rock"


def test_auto_gives_way_to_the_players_own_pace():
    swing = steady("paper", beat=0.62, pumps=4, start=1.6)
    played = follow(swing, tempo="auto")
    assert played.beats[0].word == "sai"
    assert [(line["player"], round(line["pon_at"])) for line in played.lines] == [("paper", 4)]
    assert [beat.at for beat in played.beats if beat.is_last] == pytest.approx(
        [swing.formed_at], abs=0.2
    )


def test_the_rest_after_guu_is_no_rock_while_the_game_leads():
    first, second = steady("rock", 0.4, start=1.1), steady("paper", 0.4, start=2.7)
    played = Played(lambda t: swinging(first if t < 2.2 else second, t), seconds=4, tempo="auto")
    assert [event.player for event in played.events if event.kind == "result"] == ["paper"]


@pytest.mark.parametrize(("tempo", "pon_at"), [("slow", 3.3), ("normal", 2.4), ("fast", 1.8)])
@pytest.mark.parametrize("chant", ["janken", "english"])
def test_a_led_chant_keeps_its_time(tempo, pon_at, chant):
    assert Played(lambda t: "rock", tempo=tempo, chant=chant).lines[0]["pon_at"] == pon_at
