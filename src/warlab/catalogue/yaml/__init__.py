"""Variant files: from their bytes to variants, and back."""
