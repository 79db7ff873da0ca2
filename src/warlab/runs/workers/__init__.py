"""Playing a run's games, in threads, in processes or on a cluster.

A *chunk* is a range of game numbers, played in every variant. The `driver` hands chunks to a pool
(`pools`, `cluster`), in sizes from `chunk_sizes`. A `worker` plays and tallies each one, and the
driver adds the tallies to the run in order.
"""
