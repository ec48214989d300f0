"""Each pass takes the story in progress, and leaves it better or as it was."""
