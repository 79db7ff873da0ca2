"""The Python side of a live rule: running its hooks for a kernel, and learning their answers."""
