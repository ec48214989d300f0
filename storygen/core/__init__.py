"""Values, errors and events that every other folder shares."""
