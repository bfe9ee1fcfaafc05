import pytest

from janken.vision.capture.backlog import Backlog
from janken.vision.capture.sources import Frame


@pytest.mark.parametrize(
    ("fps", "readings", "taken"),
    [(30, [0.01] * 5 + [0.07], 2), (30, [0.05] * 6, 4), (60, [0.015] * 5 + [0.07], 4)],
)
def test_only_a_detector_that_mostly_keeps_up_gets_an_older_frame(fps, readings, taken):
    backlog = Backlog()
    backlog.reading_seconds.extend(readings)
    backlog.frames.extend(Frame(None, number / fps) for number in range(5))
    assert backlog.take().captured_at == taken / fps
