"""What other libraries know about words, one file a library. `choice.py` says which serves a language."""
