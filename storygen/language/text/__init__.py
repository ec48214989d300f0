"""Sentences, tokens and spelling: what needs no lexicon."""
