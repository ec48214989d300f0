"""From cards to entries: the word that a story must use, once, with its glosses."""
