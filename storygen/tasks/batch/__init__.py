"""Many stories into one folder, so that a second run does only what is left."""
