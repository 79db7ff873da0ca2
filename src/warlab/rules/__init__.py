"""Rules as Python code: declaring them, finding their hooks, and loading plugins."""
