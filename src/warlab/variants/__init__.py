"""Variants as data: reading them from the command line and from YAML, and writing them back."""
