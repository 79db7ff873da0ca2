"""Lays out any command's report as text, Markdown, CSV, JSON or HTML. Nothing here knows War."""
