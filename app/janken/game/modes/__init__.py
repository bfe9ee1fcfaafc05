"""One file for each way to play."""
