"""Cameras for the tests. The real driver process runs, with `fake_backends` for OpenCV's."""

import atexit
import json
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from janken.vision.capture import driver_process
from janken.vision.capture.camera import Camera
from tests.fake_backends import BEAT_SECONDS


class FakeWebcam:
    """Set `mode`, `names` or `size_wh` at any time, and the driver's process sees it.

    `mode` is live, gone, busy, forbidden, stalled, hung, crashing, frozen, black, grey or damaged.
    Only the camera numbered `faulty` has it. `names` is None on a system that cannot name cameras,
    and then there are two.
    """

    def __init__(self, mode="live", backend="v4l2", **more):
        folder = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        file = str(Path(folder, "world.db"))
        command = (sys.executable, str(Path(__file__).with_name("fake_backends.py")), file)
        vars(self).update(_file=file, command=command)
        self._run("create table world (name primary key, value)")
        self._run("create table calls (what)")
        self._run("create table holders (pid primary key, seen_at)")
        usual = {"names": {0: "Built-in"}, "faulty": 0, "size_wh": None, "waking_reads": 0}
        for name, value in (usual | {"mode": mode, "backend": backend} | more).items():
            setattr(self, name, value)

    def _run(self, statement, *values):
        with closing(sqlite3.connect(self._file, timeout=60, isolation_level=None)) as database:
            database.execute("pragma synchronous = off")
            return database.execute(statement, values).fetchall()

    def __setattr__(self, name, value):
        self._run("replace into world values (?, ?)", name, json.dumps(value))

    def camera(self, index=0, **options):
        return Camera(index, command=self.command, **options)

    def install(self, monkeypatch):
        """For code that makes its own `Camera`."""
        monkeypatch.setattr(driver_process, "COMMAND", self.command)
        return self

    @property
    def calls(self):
        return [json.loads(what) for (what,) in self._run("select what from calls")]

    @property
    def started(self):
        """The number, back end, size and format, each time a camera was started."""
        return [details for what, *details in self.calls if what == "start"]

    @property
    def held(self):
        """How many living processes have a camera open."""
        since = time.time() - 20 * BEAT_SECONDS
        return len(self._run("select pid from holders where seen_at > ?", since))
