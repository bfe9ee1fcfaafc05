"""Label readers and evaluation. Nothing here needs torch."""
