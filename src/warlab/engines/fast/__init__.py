"""The fast engine. It knows a rulebook's tables only, and importing any part of it loads Numba."""
