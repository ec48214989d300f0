"""A story is written by a row of `passes/` over one `Manuscript`. `methods.py` holds the rows: start there."""
