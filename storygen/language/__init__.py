"""Languages: `matching/` finds listed words in a text, and `identify.py` notices the wrong language."""
