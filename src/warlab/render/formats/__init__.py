"""A report laid out as text, Markdown, CSV, JSON or HTML."""
