"""Practising words: cloze, the quiz, and what to practise next."""
