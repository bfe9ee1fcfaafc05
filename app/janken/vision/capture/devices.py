"""Which cameras there are, and which of them is meant."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import cv2

from janken.errors import InputError

# In order of preference. DirectShow opens sooner than MSMF, and also has virtual cameras.
BACKENDS = {
    "v4l2": cv2.CAP_V4L2,
    "avfoundation": cv2.CAP_AVFOUNDATION,
    "dshow": cv2.CAP_DSHOW,
    "msmf": cv2.CAP_MSMF,
}
USUAL_WH = (640, 480)


@dataclass(frozen=True)
class Request:
    """Numbers change as cameras come and go, so a name counts for more."""

    index: int
    backend: str = "auto"
    name: str | None = None
    size_wh: tuple[int, int] = USUAL_WH
    passed_over: list[str] = field(default_factory=list)  # the others, when this one last opened

    def choose(self, names: Mapping[int, str]) -> int | None:
        """A lost camera's place may go to a new one, but not to one that was there all along."""
        if self.name is None:
            return self.index
        named = [index for index, name in names.items() if name == self.name]
        new = [index for index, name in names.items() if name not in self.passed_over]
        return min(named or new, key=lambda index: (index != self.index, index), default=None)


def backend_named(backend: str) -> str:
    """Each back end numbers the cameras in its own way, so one must both list and open them."""
    for name, api in BACKENDS.items():
        if backend in (name, "auto") and cv2.videoio_registry.hasBackend(api):
            return name
    raise InputError(f"this system has no camera back end '{backend}'")


def camera_names(backend: str) -> dict[int, str] | None:
    """By number, in order. None on Windows on ARM, where the library lacks its compiled part."""
    api = BACKENDS[backend_named(backend)]
    try:
        from cv2_enumerate_cameras import enumerate_cameras
    except ImportError:
        return None
    return dict(sorted((camera.index, camera.name) for camera in enumerate_cameras(api)))
