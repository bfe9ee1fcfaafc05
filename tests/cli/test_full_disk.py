import sys

import pytest

from janken.vision.clip_writer import write_clip
from janken.vision.photos import write_photo
from tests.helpers import demo_picture, run_python

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on file size")

# Past this limit a write fails as it does on a full disk.
WITH_NO_ROOM = """
import resource
sys.dont_write_bytecode = True  # Python would keep a cached module that was cut short
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
from janken.cli import main
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize("name", ["a.jpg", "a.mp4"])
def test_a_copy_that_does_not_fit_is_named_and_the_old_one_stays(name, tmp_path):
    write_photo(tmp_path / "a.jpg", demo_picture("rock"))
    write_clip(tmp_path / "a.mp4", [demo_picture("rock")] * 3, 10)
    (boxed := tmp_path / "boxed").mkdir()
    (boxed / name).write_text("earlier")
    done = run_python(WITH_NO_ROOM, "detect", name, "--out", "boxed", "--force")
    assert done.returncode == 1
    assert [f"boxed/{name}" in line for line in done.stderr.splitlines()] == [True]
    assert [file.read_text() for file in boxed.iterdir()] == ["earlier"]


def test_play_goes_on_when_its_log_does_not_fit(tmp_path):
    done = run_python(WITH_NO_ROOM, "--demo", "--rounds", 2, "--log", "rounds.jsonl")
    assert done.returncode == 0
    assert "rounds.jsonl" in done.stderr
