import threading
import time

import numpy as np

from janken.vision.capture.camera import Camera


class FakeWebcam:
    """Stands in for `cv2.VideoCapture`. `mode` is live, gone, frozen, black, grey or hung."""

    def __init__(self, mode="live"):
        self.mode, self.size = mode, (480, 640)
        self.asked, self.opened, self.held, self.reads = {}, [], 0, 0
        self.may_open = threading.Event()
        self.may_open.set()

    def camera(self, **options):
        return Camera(0, open_device=self.open, **options)

    def open(self, index, backend):
        self.may_open.wait()
        self.opened.append((index, backend, threading.current_thread()))
        self.held += 1
        return self

    def isOpened(self):
        return self.mode != "gone"

    def set(self, name, value):
        self.asked[name] = value

    def release(self):
        self.held -= 1

    def read(self):
        time.sleep(0.005)
        while self.mode == "hung":
            time.sleep(0.005)
        if self.mode == "gone":
            return False, None
        self.reads += self.mode != "frozen"
        level = 0 if self.mode == "black" else 100 + self.reads % 50
        return True, np.full(self.size if self.mode == "grey" else (*self.size, 3), level, np.uint8)
