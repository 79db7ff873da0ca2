"""The fast engine. Of its modules, only `hook_numbers` and `jit.obstacles` do without Numba."""
