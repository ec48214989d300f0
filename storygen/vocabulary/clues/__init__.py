"""What a piece of text looks like: a title, a column's name, a grammar note, a gloss, the studied language."""
