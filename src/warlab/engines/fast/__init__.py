"""The fast engine: the reference engine's games, played by machine code that Numba compiles.

A *kernel* is a compiled function that plays a batch of games. It cannot call a hook as the
reference engine does, so it gets each answer as a number, in one of two ways. Where the rulebook
has listed all of a hook's answers before play, they are in a *table*. Any others are learnt during
play, in a decision *tree*.

- `engine` is what a run calls. It has `packing` turn the rulebook into arrays, and picks a kernel.
- `kernel` is the *general kernel*, which plays any variant, one game at a time.
- `lanes` is the *vector kernel*, which plays 64 games of a simple two-seat variant at once.
- `trees` is the Python that the general kernel calls when a tree lacks an answer.
- `state` has the records and the small compiled functions that both kernels use.
- `jit` compiles and caches the kernels, and knows nothing of War.

Of these modules, only `hook_numbers` and `jit.obstacles` can be imported without loading Numba.
"""
