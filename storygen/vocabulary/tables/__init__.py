"""From rows to cards: finding the column of words and the columns of their glosses."""
