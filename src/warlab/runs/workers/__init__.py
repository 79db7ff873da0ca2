"""Playing a run's games, in threads, in processes or on a cluster.

A *chunk* is a range of game numbers, played in every variant. `engine_choice` makes a `Worker`,
which can play and tally any chunk. The `driver` hands chunks to a pool of such workers (`pools`,
`cluster`), in sizes from `chunk_sizes`, and adds their tallies to the run in order.

That is sound only if a game follows from the seed and its number alone. `guarded`, `trials` and
`set_trial` refuse the rules for which it does not.
"""
