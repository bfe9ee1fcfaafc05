"""One run of the game: the round loop, its events, and those who listen to them."""
