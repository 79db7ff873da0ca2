"""The vector kernel, which plays 64 simple two-seat games at once.

`lane_layout` says which variants it can play, and `lane_kernel` plays them. It is only a shortcut:
the general kernel plays the very same games.
"""
