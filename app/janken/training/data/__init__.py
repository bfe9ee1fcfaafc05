"""Labelled pictures: reading, storing and mixing them into batches."""
