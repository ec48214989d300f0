"""Matching in languages that put spaces between words. Start at `passage.py`."""
