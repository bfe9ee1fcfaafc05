"""The rules of play. Nothing here reads a device or a clock: the caller passes the time in."""
