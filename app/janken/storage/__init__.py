"""What is kept between runs: history, settings, players and lessons."""
