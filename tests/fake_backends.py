"""OpenCV's camera back ends, each behaving as its source does. `FakeWebcam` runs this file."""

import json
import os
import sqlite3
import sys
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np

BEAT_SECONDS = 0.02
TIMEOUT_SECONDS = 0.05  # stands for DirectShow's and AVFoundation's one second
APIS = {
    "v4l2": [cv2.CAP_V4L2],
    "avfoundation": [cv2.CAP_AVFOUNDATION],
    "dshow": [cv2.CAP_MSMF, cv2.CAP_DSHOW],
    "msmf": [cv2.CAP_MSMF],
}
WIDTH, HEIGHT, FOURCC = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FOURCC
YUYV = cv2.VideoWriter.fourcc(*"YUYV")
_database = threading.local()


def run(statement, *values):
    if not hasattr(_database, "link"):
        _database.link = sqlite3.connect(sys.argv[1], timeout=60, isolation_level=None)
        _database.link.execute("pragma synchronous = off")
    return _database.link.execute(statement, values).fetchall()


def world(name):
    return json.loads(run("select value from world where name = ?", name)[0][0])


def note(*what):
    run("insert into calls values (?)", json.dumps(what))


def mode_of(index):
    if str(index) not in (world("names") or ["0", "1"]):
        return "gone"
    return world("mode") if index == world("faulty") else "live"


def hang():
    threading.Event().wait()


class Device:
    """What the back ends share. A stream that has broken stays so until it is opened again."""

    refuses = ("gone", "forbidden")

    def __init__(self, index, params=()):
        self.index, self.is_open = index, mode_of(index) not in self.refuses
        self.format = {WIDTH: 1920, HEIGHT: 1080, FOURCC: YUYV}
        self.waking_reads, self.is_broken = world("waking_reads"), False
        if self.is_open:
            self.configure(dict(zip(params[::2], params[1::2], strict=True)))
            threading.Thread(target=self._hold, daemon=True).start()

    def _hold(self):
        while True:
            run("replace into holders values (?, ?)", os.getpid(), time.time())
            time.sleep(BEAT_SECONDS)

    def configure(self, params):
        self.format |= params

    def start(self):
        code = self.format[FOURCC].to_bytes(4, "little").decode()
        size_wh = [self.format[WIDTH], self.format[HEIGHT]]
        note("start", self.index, type(self).__name__, size_wh, code)

    def isOpened(self):
        return self.is_open

    def get(self, name):
        return float(self.format[name])

    def set(self, name, value):
        self.format[name] = value
        return self.is_open

    def has_frame(self):
        time.sleep(0.01)
        mode = mode_of(self.index)
        if mode == "hung":
            hang()
        if mode == "crashing":
            os._exit(139)
        self.waking_reads -= 1
        self.is_broken |= mode in ("gone", "busy", "stalled")
        return not self.is_broken and self.waking_reads < 0

    def picture(self):
        mode, stamp = mode_of(self.index), time.perf_counter_ns()
        width, height = world("size_wh") or (self.format[WIDTH], self.format[HEIGHT])
        picture = np.full((height, width, 3), 0 if mode == "black" else 100 + self.index, np.uint8)
        if mode not in ("black", "frozen"):
            picture[0, 8:72:8, 0] = list(stamp.to_bytes(8, "little"))  # the sensor's noise
        return picture[..., 0] if mode == "grey" else picture

    def retrieve(self):
        return True, self.picture()

    def read(self):
        """`VideoCapture::read` drops what `retrieve` returns, and asks if the picture is empty."""
        picture = self.retrieve()[1] if self.grab() else None
        return picture is not None, picture


class Streaming(Device):
    """It starts with the first grab."""

    has_started = False

    def grab(self):
        if not self.has_started:
            self.has_started = True
            self.start()
        return self.next_frame()


class V4L2(Streaming):
    refuses = ("gone", "forbidden", "busy")

    def next_frame(self):
        while not self.has_frame():
            if mode_of(self.index) == "gone":
                return False
            if self.is_broken:
                time.sleep(10)  # in `select`
                return False
        return True

    def retrieve(self):
        if mode_of(self.index) == "damaged" and time.perf_counter_ns() // 1000 % 2:
            os.write(2, b"Corrupt JPEG data: premature end of data segment\n")
            os.write(1, b"and a driver that talks on standard output\n")
            return False, None
        return super().retrieve()


class MSMF(Streaming):
    """A busy camera opens, and every grab fails at once."""

    next_frame = Device.has_frame


class AVFoundation(Streaming):
    """A grab frees the last frame's buffer, and keeps the pointer if it times out."""

    has_buffer = is_dangling = False

    def __init__(self, index, params=()):
        if threading.current_thread() is not threading.main_thread():  # it cannot ask permission
            self.refuses = (mode_of(index),)
        super().__init__(index, params)

    def set(self, name, value):
        return name != FOURCC and super().set(name, value)

    def get(self, name):
        return 0.0 if name == FOURCC else super().get(name)

    def next_frame(self):
        self.release()
        if self.has_frame():
            self.has_buffer = True
            return True
        time.sleep(TIMEOUT_SECONDS)
        self.is_dangling = self.has_buffer
        return False

    def release(self):
        if self.is_dangling:
            note("double free")
            os._exit(139)

    __del__ = release


class DirectShow(Device):
    """It starts on opening and on each change. A grab only asks whether it is plugged in."""

    def configure(self, params):
        super().configure(params)
        self.start()

    def set(self, name, value):
        super().set(name, value)
        if name == HEIGHT:
            self.format[FOURCC] = YUYV
        if name != WIDTH:
            self.start()
        return True

    def grab(self):
        return mode_of(self.index) != "gone"

    def retrieve(self):
        if self.has_frame():
            return super().retrieve()
        time.sleep(TIMEOUT_SECONDS)
        return False, np.zeros((self.format[HEIGHT], self.format[WIDTH], 3), np.uint8)


def video_capture(index, api, params=()):
    kinds = {
        cv2.CAP_V4L2: V4L2,
        cv2.CAP_AVFOUNDATION: AVFoundation,
        cv2.CAP_DSHOW: DirectShow,
        cv2.CAP_MSMF: MSMF,
    }
    return kinds[api](index, params)


def enumerate_cameras(api):
    note("list", api)
    listed = [SimpleNamespace(index=int(i), name=name) for i, name in world("names").items()]
    return [camera for camera in reversed(listed) if mode_of(camera.index) != "gone"]


if __name__ == "__main__":
    from janken.vision.capture.driver_process import serve

    cv2.VideoCapture = video_capture
    cv2.videoio_registry.hasBackend = lambda api: api in APIS[world("backend")]
    lister = SimpleNamespace(enumerate_cameras=enumerate_cameras)
    sys.modules["cv2_enumerate_cameras"] = None if world("names") is None else lister
    os.access = lambda path, _: mode_of(int(path.removeprefix("/dev/video"))) != "forbidden"
    serve(sys.argv[2])
