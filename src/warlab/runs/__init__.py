"""Playing many games, and keeping exact counts of them.

A *run* is the games of one comparison: games 1 to n of each variant. The first variant is the
*baseline*, and another is *paired* with it if it plays the same deals.

`execution.execute` is the whole of a run. `planning` turns a request into a `record.Run` with no
games. `workers` then play it in chunks, each a range of game numbers in every variant, and
`counting` reduces each chunk to a `Tally`. The tallies are added in order until `target` says to
stop, and `storage` saves them. `warlab.analysis` makes figures of the finished `Run`.

Two modules serve `warlab play` instead, and make no `Run`: `single` and `deal_lists`.
"""
