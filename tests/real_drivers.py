"""Checks on real V4L2 drivers. `tools/check_cameras.sh` runs them as root in a QEMU guest.

The guest's clock counts instructions, so a slow host does not make the checks late.
"""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np

from janken.errors import InputError
from janken.vision.capture.camera import Camera, list_cameras
from janken.vision.capture.pipeline import Pipeline
from tests.helpers import demo_picture, wait_until

LIMIT_SECONDS = 3  # beyond the time that the guest takes to start a driver's process
NO_READER = SimpleNamespace(read=lambda *_: None, warm_up=lambda: None, wanted_fps=0)


def shell(command):
    subprocess.run(command, shell=True, check=True)


def plug_in(*numbers):
    each = ",".join(["1"] * len(numbers))
    shell(
        f"modprobe -d $KERNEL vivid n_devs={len(numbers)} node_types={each} num_inputs={each}"
        f" input_types={each.replace('1', '0')} vid_cap_nr={','.join(map(str, numbers))}"
    )
    for number in numbers:
        control(number, "horizontal_movement=5")


def control(number, setting):
    shell(f"v4l2-ctl -d{number} -c {setting}")


def unplug():
    for device in Path("/sys/bus/platform/drivers/vivid").glob("vivid.*"):
        (device.parent / "unbind").write_text(device.name)
    wait_until(lambda: subprocess.run(["rmmod", "vivid"], capture_output=True).returncode == 0)


@cache
def starting_seconds():
    for _ in range(2):  # the first start reads its files from the host
        start = time.monotonic()
        with suppress(InputError):
            next(Camera(99).frames())
    return time.monotonic() - start


def soon(what, condition):
    start = time.monotonic()
    wait_until(condition)
    seconds = time.monotonic() - start
    print(f"  {what}: {seconds:.1f} s")
    assert seconds < LIMIT_SECONDS + starting_seconds()


@contextmanager
def watching(*numbers):
    plug_in(*numbers)
    with closing(Pipeline(Camera(numbers[0]), NO_READER)) as pipeline:
        soon("first picture", lambda: pipeline.state == "live")
        yield pipeline
        assert pipeline.error is None
    unplug()


def janken(*words):
    return subprocess.run([sys.executable, "main.py", *words], capture_output=True, text=True)


@contextmanager
def showing(fourcc, frame_at):
    """A loopback camera at 30 frames a second. `frame_at` gets the time since it was opened."""
    shell("modprobe -d $KERNEL v4l2loopback video_nr=0")
    device, stop = os.open("/dev/video0", os.O_WRONLY), threading.Event()
    shell(f"v4l2-ctl -d0 --set-fmt-video-out=width=640,height=480,pixelformat={fourcc}")
    users = Path("/sys/module/v4l2loopback/refcnt")

    def feed():
        opened_at = time.monotonic()
        while not stop.wait(1 / 30 - time.monotonic() % (1 / 30)):
            opened_at = opened_at if int(users.read_text()) > 1 else time.monotonic()
            os.write(device, frame_at(time.monotonic() - opened_at))

    feeder = threading.Thread(target=feed, daemon=True)
    feeder.start()
    yield
    stop.set()
    feeder.join()
    os.close(device)
    shell("rmmod v4l2loopback")


def busy():
    plug_in(0)
    other = cv2.VideoCapture(0, cv2.CAP_V4L2)
    assert other.grab()
    with closing(Pipeline(Camera(0), NO_READER)) as pipeline:
        soon("called busy", lambda: pipeline.state == "busy")
        other.release()
        soon("live once it is free", lambda: pipeline.state == "live")
    unplug()


def stalled():
    with watching(0) as pipeline:
        control(0, "percentage_of_dropped_buffers=100")
        soon("called frozen", lambda: pipeline.state == "frozen")
        control(0, "percentage_of_dropped_buffers=0")
        soon("live again", lambda: pipeline.state == "live")


def unplugged():
    with watching(0) as pipeline:
        unplug()
        soon("called missing", lambda: pipeline.state == "missing")
        plug_in(2)
        soon("live under another number", lambda: pipeline.state == "live")
        assert pipeline.source.index == 2


def switched():
    with watching(3, 1) as pipeline:
        assert list(list_cameras()) == [1, 3]
        control(3, "percentage_of_dropped_buffers=100")
        pipeline.source.switch_to(1)
        soon("live on the other, from a stalled one", lambda: pipeline.state == "live")
        assert pipeline.source.name == list_cameras()[1]
        pipeline.source.ask_for((1280, 720))
        soon("at 1280x720", lambda: pipeline.frame.picture.shape == (720, 1280, 3))


def slow():
    with watching(0) as pipeline:
        control(0, "percentage_of_dropped_buffers=60")
        wait_until(lambda: pipeline.is_slow)


def idle():
    with watching(0) as pipeline:
        pipeline.reader = SimpleNamespace(**vars(NO_READER) | {"wanted_fps": 2})
        wait_until(lambda: pipeline.camera_rate.at(pipeline.now()) < 2.5)
        assert (pipeline.state, pipeline.is_slow) == ("live", False)
        pipeline.reader = NO_READER
        wait_until(lambda: pipeline.camera_rate.at(pipeline.now()) > 4)


def damaged():
    jpegs = [cv2.imencode(".jpg", demo_picture(hand))[1].tobytes() for hand in ("rock", "paper")]
    jpegs += [jpegs[0][:4000] + b"\xff\xd9", b"\xff\xd8" + bytes(500)]
    with showing("MJPG", lambda at: jpegs[int(at * 30) % 4]):
        result = janken("doctor")
    print(result.stdout, result.stderr, sep="", end="")
    assert "640x480 MJPG" in result.stdout
    assert result.stderr == ""


def whole_round():
    hands = ("rock", "scissors")
    yuyv = [cv2.cvtColor(demo_picture(hand), cv2.COLOR_BGR2YUV_YUY2) for hand in hands]
    noise = np.random.default_rng(0)

    def frame_at(seconds):
        frame = yuyv[seconds > 2.6]
        frame[0, :, 0] = noise.integers(16, 235, 640)
        return frame.tobytes()

    with showing("YUYV", frame_at):
        result = janken("--headless", "--source", "0", "--rounds", "1")
    print(result.stdout, result.stderr, sep="", end="")
    assert (json.loads(result.stdout)["player"], result.stderr) == ("scissors", "")


if __name__ == "__main__":
    checks = (busy, stalled, unplugged, switched, slow, idle, damaged, whole_round)
    named = {check.__name__: check for check in checks}
    print(f"a driver's process starts in {starting_seconds():.1f} s here")
    for name in sys.argv[1:] or named:
        print(name)
        named[name]()
