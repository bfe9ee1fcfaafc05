"""Networks, data, losses and export: the only package that imports torch."""
