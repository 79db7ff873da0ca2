"""Any command's report, laid out as text, Markdown, CSV, JSON or HTML. Nothing here knows War."""
