"""Janken: rock-paper-scissors against the computer, through a webcam."""

import os

__version__ = "0.2.0"

# These libraries read their settings once, on import, so every entry point passes here first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # saves Windows 12-20 s
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its threads spin
