"""Janken: rock-paper-scissors against the computer, through a webcam."""

__version__ = "0.3.0"
