"""Meanings and readings for any word. `formats/` reads a dictionary, `shelf.py` keeps it, `glosses.py` uses it."""
