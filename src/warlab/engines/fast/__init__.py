"""The fast engine. Importing any part of it but `questions` loads Numba."""
