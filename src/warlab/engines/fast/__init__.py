"""The fast engine: the reference engine's games, played by machine code that Numba compiles.

A *kernel* is a compiled function that plays a batch of games. `packing` turns a rulebook into the
tables and the record that kernels read, and `engine` picks a kernel: `lanes` plays 64 simple games
at once, and `kernel` plays anything, one game at a time. They share `state` and `jit`. `trees`
learns the answers that no table can hold.

Of these modules, only `hook_numbers` and `jit.obstacles` can be imported without loading Numba.
"""
