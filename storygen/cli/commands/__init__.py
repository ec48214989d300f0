"""One file a command, named in `app.COMMANDS`. Each parses, calls a task and hands the result to a view."""
