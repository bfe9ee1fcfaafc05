"""Settings of other libraries. The program makes them; the library leaves them to its user."""

import os
import warnings


def configure_libraries() -> None:
    """Call it before they are imported: they read their environment only then."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # saves Windows 12-20 s
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # our matrices are tiny, and its threads spin
    warnings.filterwarnings("ignore", module="PIL")  # many cameras write flawed EXIF data
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # the photo loader has a limit of its own, and a plainer message
