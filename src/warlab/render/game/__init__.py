"""Single games for people to follow, in `warlab play` or in the lab.

Start at `played`, which plays a game on the reference engine with a recorder attached. `recording`
turns what happens into `records`, one for each deal and round. It gets its sentences from
`decisions`, `pair_results`, `moves`, `scores` and `narration`. `transcript` prints the records, and
the lab sends them to its page. Apart from all that, `deal_results` is the report on a list of
deals.
"""
