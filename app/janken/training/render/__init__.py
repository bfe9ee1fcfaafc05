"""Rendered hands: every shape, from every side, in every skin tone and light."""
