"""Learning one player's hand from a few photos, without torch."""
