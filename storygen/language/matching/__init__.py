"""Finding listed words and expressions in a text. Start at `forms.py`."""
