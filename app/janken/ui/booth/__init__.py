"""`--booth`: the game, left alone with a crowd all day."""
