"""Playing many games, and keeping exact counts of them.

`execution.execute` is the whole of a run. `planning` turns a request into a `Run` with no games.
`workers` then play it in chunks, each a range of game numbers in every variant, and `counting`
reduces each chunk to a `Tally`. The tallies are added in order until `target` says to stop, and
`storage` saves them.
"""
