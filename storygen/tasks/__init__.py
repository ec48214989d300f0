"""What a user asks for, one file a job, with no Typer or Rich."""
