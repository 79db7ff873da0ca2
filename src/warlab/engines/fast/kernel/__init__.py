"""The general kernel, which plays any round for 2 to 8 seats. It mirrors `engines.reference`.

Start at `games`, which calls `rounds`, or `fast_path` when it can. Nearly every function takes
`rules` (the variant), `answers` (its tables and trees) and `game` (the game in progress). Seats
count from 0, and a set of seats is a bit mask.
"""
