"""From lists that people type, in plain text or Markdown, to rows."""
