"""Single games for people to follow, in a terminal or in the lab.

`recording` watches the reference engine and makes the `records` of a game, with the help of
`decisions`, `moves`, `scores` and `narration`. `played` runs that, and `transcript` prints the
records. `deal_results` is the report on a list of deals.
"""
